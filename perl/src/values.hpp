// Reading Perl values. Everything here may run Perl code and die.
#pragma once

#include "interpreter.hpp"

namespace binding {

/// A value whose get magic has run, or null if it was not given, and the name that errors call it.
struct Field {
    SV* value;
    const char* name;

    [[nodiscard]] bool given() const { return value != nullptr; }
    [[nodiscard]] bool defined() const { return given() && SvOK(value); }

    /// Missing, undef or the empty string. Perl's false prints as nothing, but is the number 0.
    [[nodiscard]] bool blank() const {
        return !defined() || (SvPOK(value) && SvCUR(value) == 0 && !SvNIOK(value));
    }
};

/// `value`, or what it fetches if it is tied.
inline SV* fetched(pTHX_ SV* value) {
    return value != nullptr && SvGMAGICAL(value) ? sv_mortalcopy(hold(aTHX_ value)) : value;
}

/// A short description of a value for an error message. It runs no overloading.
inline SV* described(pTHX_ SV* value) {
    constexpr STRLEN longest = 40;
    if (value == nullptr || !SvOK(value)) {
        return newSVpvs_flags("undef", SVs_TEMP);
    }
    if (SvROK(value)) {
        SV* type = sv_ref(nullptr, SvRV(value), TRUE);
        const char* format = SvOBJECT(SvRV(value)) ? "an object of class" : "a reference to";
        return sv_2mortal(newSVpvf("%s %" SVf, format, SVfARG(type)));
    }
    STRLEN length = 0;
    const char* text = SvPV_nomg_const(value, length);
    const U32 flags = PERL_PV_PRETTY_ELLIPSES | (SvUTF8(value) ? PERL_PV_ESCAPE_UNI : 0) |
                      (looks_like_number(value) ? 0 : PERL_PV_PRETTY_QUOTE);
    SV* description = newSVpvs_flags("", SVs_TEMP);
    pv_pretty(description, text, length, longest, nullptr, nullptr, flags);
    return description;
}

[[noreturn]] inline void refuse(pTHX_ Field field, const char* requirement) {
    croak("%s must be %s, but is %" SVf, field.name, requirement,
          SVfARG(described(aTHX_ field.value)));
}

/// The same from inside `guarded`.
[[noreturn]] inline void throw_refusal(pTHX_ Field field, const char* requirement) {
    throw std::invalid_argument(std::string(field.name) + " must be " + requirement + ", but is " +
                                SvPV_nolen(described(aTHX_ field.value)));
}

/// A plain scalar that holds a number, from one that may be a string or overloaded.
inline SV* numeric(pTHX_ Field field) {
    SV* value = field.value;
    if (field.defined() && SvAMAGIC(value)) {
        SV* converted = AMG_CALLunary(sv_mortalcopy(value), numer_amg);
        value = converted != nullptr ? fetched(aTHX_ converted) : value;
    }
    if (value == nullptr || SvROK(value) || !(SvNIOK(value) || looks_like_number(value))) {
        refuse(aTHX_{value, field.name}, "a number");
    }
    return value;
}

/// Any number, infinite or NaN too.
inline double any_number(pTHX_ Field field) {
    if (field.given() && SvNOK(field.value)) {
        return SvNVX(field.value);
    }
    if (field.given() && SvIOK_notUV(field.value)) {
        return static_cast<double>(SvIVX(field.value));
    }
    SV* value = numeric(aTHX_ field);
    return SvNV_nomg(value);
}

inline double any_number(pTHX_ Field field, double otherwise) {
    return field.blank() ? otherwise : any_number(aTHX_ field);
}

/// A number that the core takes. It is checked here so that the error names the caller's own key.
inline double number(pTHX_ Field field) {
    const double value = any_number(aTHX_ field);
    if (!(std::abs(value) <= collide::max_magnitude)) [[unlikely]] {
        refuse(aTHX_{sv_2mortal(newSVnv(value)), field.name},
               "a finite number of magnitude at most 1e30");
    }
    return value;
}

inline double number(pTHX_ Field field, double otherwise) {
    return field.blank() ? otherwise : number(aTHX_ field);
}

inline std::optional<double> optional_number(pTHX_ Field field) {
    return field.blank() ? std::nullopt : std::optional(number(aTHX_ field));
}

/// 32 bits. Perl's `~2` has 64, so a high half of all ones is dropped.
inline std::uint32_t bits(pTHX_ Field field) {
    SV* value = numeric(aTHX_ field);
    const NV real = SvNV_nomg(value);
    const UV whole = SvUV_nomg(value);
    const bool exact = SvIOK(value) || (real == std::floor(real) && std::abs(real) <= UINT32_MAX);
    if (!exact || (whole > UINT32_MAX && ~whole > UINT32_MAX)) {
        refuse(aTHX_ field, "a whole number of at most 32 bits");
    }
    return static_cast<std::uint32_t>(whole);
}

inline bool flag(pTHX_ Field field) { return field.given() && SvTRUE_nomg(field.value); }

/// Where a plain string stands in `names`.
inline std::optional<std::size_t> index_among(SV* value, std::span<const std::string_view> names) {
    if (value == nullptr || !SvPOK(value)) {
        return std::nullopt;
    }
    const auto found = std::ranges::find(names, std::string_view(SvPVX(value), SvCUR(value)));
    return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

/// A new plain string with the text of `value`.
inline SV* stringified(pTHX_ SV* value) {
    SV* text = sv_newmortal();
    sv_copypv_nomg(text, value);
    return text;
}

/// The enumerator that `field` names.
template <class Enum>
Enum choice(pTHX_ Field field, std::span<const std::string_view> names, const char* requirement) {
    const bool overloaded = field.defined() && SvAMAGIC(field.value);
    const auto index =
        index_among(overloaded ? stringified(aTHX_ field.value) : field.value, names);
    if (!index) {
        refuse(aTHX_ field, requirement);
    }
    return static_cast<Enum>(*index);
}

inline bool refers_to(SV* value, svtype type) {
    return value != nullptr && SvROK(value) && SvTYPE(SvRV(value)) == type;
}

/// What `field` gives when it is dereferenced as a hash, array or sub, which it may overload.
inline SV* dereferencing(pTHX_ Field field, svtype type) {
    if (field.given() && SvAMAGIC(field.value)) [[unlikely]] {
        const int method = type == SVt_PVHV ? to_hv_amg : type == SVt_PVAV ? to_av_amg : to_cv_amg;
        return amagic_deref_call(sv_mortalcopy(field.value), method);
    }
    return field.value;
}

inline bool acts_as(pTHX_ Field field, svtype type) {
    return refers_to(dereferencing(aTHX_ field, type), type);
}

/// The hash, array or sub that `field` refers to, or that it overloads, held.
inline SV* referent(pTHX_ Field field, svtype type, const char* requirement) {
    field.value = dereferencing(aTHX_ field, type);
    if (!refers_to(field.value, type)) {
        refuse(aTHX_ field, requirement);
    }
    return hold(aTHX_ SvRV(field.value));
}

/// A sub, held, or null if `field` is undefined.
inline SV* optional_sub(pTHX_ Field field) {
    return field.defined() ? referent(aTHX_ field, SVt_PVCV, "a sub") : nullptr;
}

inline std::size_t length_of(pTHX_ AV* array) { return av_top_index(array) + 1; }

inline Field element(pTHX_ AV* array, std::size_t index, const char* name) {
    SV** slot = av_fetch(array, static_cast<SSize_t>(index), 0);
    return {slot != nullptr ? hold(aTHX_ fetched(aTHX_ slot[0])) : nullptr, name};
}

/// An `[x, y]` whose parts `read` reads.
inline Vec2 vector(pTHX_ Field field, double (*read)(pTHX_ Field) = number) {
    AV* array = MUTABLE_AV(referent(aTHX_ field, SVt_PVAV, "[x, y]"));
    if (const UV length = length_of(aTHX_ array); length != 2) {
        croak("%s must be [x, y], but has %" UVuf " elements", field.name, length);
    }
    const double x = read(aTHX_ element(aTHX_ array, 0, field.name));
    return {x, read(aTHX_ element(aTHX_ array, 1, field.name))};
}

inline double dot(const Vec2& a, const Vec2& b) { return a.x() * b.x() + a.y() * b.y(); }

/// An `[x, y]` with each part divided by its length.
inline Vec2 unit_vector(pTHX_ Field field) {
    const Vec2 v = vector(aTHX_ field, any_number);
    const double longer = std::max(std::abs(v.x()), std::abs(v.y()));
    if (!std::isfinite(v.x()) || !std::isfinite(v.y()) || longer == 0) {
        croak("%s must be finite and not zero, but is [%" NVgf ", %" NVgf "]", field.name,
              NV{v.x()}, NV{v.y()});
    }
    // Scaling by a power of two is exact, and keeps the squares in range.
    const int exponent = std::ilogb(longer);
    const Vec2 scaled(std::scalbn(v.x(), -exponent), std::scalbn(v.y(), -exponent));
    return scaled / std::sqrt(dot(scaled, scaled));
}

/// x, y, x, y... from such a list or from a list of `[x, y]`.
inline std::span<const double> coordinates(pTHX_ Field field) {
    AV* array = MUTABLE_AV(referent(aTHX_ field, SVt_PVAV, "a reference to an array"));
    const std::size_t length = length_of(aTHX_ array);
    const bool paired = length > 0 && acts_as(aTHX_ element(aTHX_ array, 0, ""), SVt_PVAV);
    const std::size_t count = paired ? length : length / 2;
    if (count > collide::max_vertices + 1) {  // a closing vertex does not count
        croak("%s must have at most %" UVuf " vertices, but has %" UVuf, field.name,
              UV{collide::max_vertices}, UV{count});
    }
    const auto flat = scratch<double>(aTHX_ paired ? 2 * length : length);
    for (std::size_t i = 0; i < length; ++i) {
        if (paired) {
            const Vec2 corner = vector(aTHX_ element(aTHX_ array, i, "each of points"));
            flat[2 * i] = corner.x();
            flat[2 * i + 1] = corner.y();
        } else {
            flat[i] = number(aTHX_ element(aTHX_ array, i, "each of points"));
        }
    }
    return flat;
}

}  // namespace binding
