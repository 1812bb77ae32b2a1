// Pictures of a world.
#pragma once

#include "world.hpp"

namespace binding {

/// The options of `strokes` and `to_svg`.
class Picture {
public:
    Picture(pTHX_ Arguments& arguments)
        : velocities_(flag(aTHX_ arguments.get(aTHX_ "velocities"))),
          contacts_(flag(aTHX_ arguments.get(aTHX_ "contacts"))),
          normals_(flag(aTHX_ arguments.get(aTHX_ "normals"))) {
        if (const Field hits = arguments.get(aTHX_ "hits"); hits.defined()) {
            AV* array = MUTABLE_AV(referent(aTHX_ hits, SVt_PVAV, "an array of collisions"));
            hits_ = MUTABLE_AV(sv_2mortal(MUTABLE_SV(newAV())));
            for (std::size_t i = 0, count = length_of(aTHX_ array); i < count; ++i) {
                const auto hit = unwrap<HitData>(aTHX_ element(aTHX_ array, i, "each of hits"));
                av_push(hits_, SvREFCNT_inc(hit.scalar));
            }
        }
    }

    [[nodiscard]] std::vector<collide::Stroke> strokes(const WorldData& owner) const {
        return collide::strokes(owner.world, options());
    }

    /// A new string of UTF-8 bytes. `label` is a sub or null.
    SV* svg(pTHX_ WorldData& owner, bool y_up, SV* label) const {
        collide::DrawOptions chosen = options();
        chosen.y_up = y_up;
        if (label != nullptr) {
            chosen.label = [&](collide::Body body) {
                SV* text = call_back(aTHX_ label, owner.object_of(aTHX_ body));
                if (SvROK(text)) {
                    SV* convert = newSVpvs_flags("Collision::2D::World::_stringified", SVs_TEMP);
                    text = call_back(aTHX_ convert, text);
                }
                STRLEN length = 0;
                const char* bytes = SvOK(text) ? SvPVutf8(text, length) : "";
                return std::string(bytes, length);
            };
        }
        return new_text(aTHX_ owner.asking.during([&] { return to_svg(owner.world, chosen); }));
    }

private:
    [[nodiscard]] collide::DrawOptions options() const {
        collide::DrawOptions options{velocities_, contacts_, normals_};
        for (SSize_t i = 0; hits_ != nullptr && i <= AvFILLp(hits_); ++i) {
            options.hits.push_back(payload_of<HitData>(AvARRAY(hits_)[i])->collision);
        }
        return options;
    }

    bool velocities_;
    bool contacts_;
    bool normals_;
    AV* hits_ = nullptr;
};

/// A new copy of the UTF-8 text `xml` in ASCII, which is right through any I/O layer.
inline SV* new_ascii_xml(pTHX_ SV* xml) {
    SV* ascii = newSVpvs_flags("", SVs_TEMP);
    const auto* next = reinterpret_cast<const U8*>(SvPVX(xml));
    for (const U8* const end = next + SvCUR(xml); next < end;) {
        STRLEN length = std::find_if(next, end, [](U8 byte) { return !isASCII(byte); }) - next;
        if (length > 0) {
            sv_catpvn(ascii, reinterpret_cast<const char*>(next), length);
        } else {
            sv_catpvf(ascii, "&#%" UVuf ";", utf8n_to_uvchr(next, end - next, &length, 0));
        }
        next += length;
    }
    return SvREFCNT_inc(ascii);
}

}  // namespace binding
