// Entities given one by one or in arrays, which may be nested.
#pragma once

#include "shape.hpp"

namespace binding {

/// The most entries in a list of entities, nested arrays included.
inline constexpr std::size_t max_targets = 10'000'000;

/// A flat list of entities. It may point into the caller's own array, so it is valid only until
/// Perl code next runs.
class Targets {
public:
    /// The entities in `array`.
    Targets(pTHX_ AV* array, const char* name) {
        const bool plain = !SvRMAGICAL(array) && length_of(aTHX_ array) <= max_targets;
        if (!plain || !take(aTHX_ array)) {
            take(aTHX_ flattened(aTHX_ array, name));
        }
    }

    /// The entities in `values`, each an entity or an array.
    Targets(pTHX_ std::span<SV*> values, const char* name)
        : Targets(aTHX_ array_of(aTHX_ values), name) {}

    [[nodiscard]] std::size_t size() const { return entities_.size(); }
    [[nodiscard]] std::span<const Entity* const> entities() const { return entities_; }
    [[nodiscard]] bool has_grid() const { return has_grid_; }

    Object<Shape> operator[](std::size_t index) const {
        return {SvRV(references_[index]), payload_behind<Shape>(references_[index])};
    }

private:
    static AV* temporary_array(pTHX) { return MUTABLE_AV(sv_2mortal(MUTABLE_SV(newAV()))); }

    static AV* array_of(pTHX_ std::span<SV*> values) {
        AV* array = temporary_array(aTHX);
        for (SV* value : values) {
            av_push(array, SvREFCNT_inc(value));
        }
        return array;
    }

    /// Takes the array as it stands, if it holds nothing but entities.
    bool take(pTHX_ AV* array) {
        references_ = AvARRAY(array);
        entities_ = scratch<const Entity*>(aTHX_ AvFILLp(array) + 1);
        U16 bits = 0;
        SV** next = references_;
        for (const Entity*& entity : entities_) {
            SV* reference = *next++;
            const bool plain = reference != nullptr && SvROK(reference) && !SvGMAGICAL(reference);
            const MAGIC* magic = plain ? magic_of<Shape>(SvRV(reference)) : nullptr;
            if (magic == nullptr) [[unlikely]] {
                return false;
            }
            bits |= magic->mg_private;
            entity = &reinterpret_cast<const Shape*>(magic->mg_ptr)->entity;
        }
        has_grid_ = (bits & grid_bit) != 0;
        return true;
    }

    /// A new array of the entities in `root`, depth first.
    static AV* flattened(pTHX_ AV* root, const char* name) {
        AV* flat = temporary_array(aTHX);
        AV* path = temporary_array(aTHX);     // the arrays being read, outermost first
        AV* indices = temporary_array(aTHX);  // how far each has been read
        const auto enter = [&](SV* array) {
            av_push(path, SvREFCNT_inc(array));
            av_push(indices, newSVuv(0));
            // A cycle makes the path periodic, so some entry equals the one at half its depth.
            const SSize_t depth = AvFILLp(path);
            if (depth > 0 && AvARRAY(path)[depth / 2] == array) {
                croak("an array of entities contains itself");
            }
        };
        enter(MUTABLE_SV(root));
        for (std::size_t seen = 0; AvFILLp(path) >= 0;) {
            AV* array = MUTABLE_AV(AvARRAY(path)[AvFILLp(path)]);
            const UV index = SvUVX(AvARRAY(indices)[AvFILLp(path)])++;
            if (index >= length_of(aTHX_ array)) {
                SvREFCNT_dec(av_pop(path));
                SvREFCNT_dec(av_pop(indices));
                continue;
            }
            if (++seen > max_targets) {
                croak("an array of entities must have at most %" UVuf " entries", UV{max_targets});
            }
            const Field entry = element(aTHX_ array, index, name);
            if (refers_to(entry.value, SVt_PVAV)) {
                enter(SvRV(entry.value));
            } else {
                av_push(flat, newRV_inc(unwrap<Shape>(aTHX_ entry).scalar));
            }
        }
        return flat;
    }

    SV** references_ = nullptr;
    std::span<const Entity*> entities_;
    bool has_grid_ = false;
};

}  // namespace binding
