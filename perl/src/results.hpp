// Making Perl values, and returning them from an XSUB.
#pragma once

#include "interpreter.hpp"

namespace binding {

/// A number for Perl, which would print a negative zero as "-0".
inline double printable(double value) { return value + 0.0; }

inline SV* new_pair(pTHX_ SV* first, SV* second) {
    AV* pair = newAV();
    av_extend(pair, 1);
    AvARRAY(pair)[0] = first;
    AvARRAY(pair)[1] = second;
    AvFILLp(pair) = 1;
    return newRV_noinc(MUTABLE_SV(pair));
}

/// A new `[x, y]`.
inline SV* new_vector(pTHX_ const Vec2& v) {
    return new_pair(aTHX_ newSVnv(printable(v.x())), newSVnv(printable(v.y())));
}

/// A new `[[x, y], ...]`.
inline SV* new_vectors(pTHX_ std::span<const Vec2> vectors) {
    AV* array = newAV();
    for (const Vec2& v : vectors) {
        av_push(array, new_vector(aTHX_ v));
    }
    return newRV_noinc(MUTABLE_SV(array));
}

inline SV* new_text(pTHX_ std::string_view text) { return newSVpvn(text.data(), text.size()); }

/// Returns `make(item)` for each of `list` from the XSUB whose arguments start at `ax`, or their
/// count in scalar context. `make` gives a new value.
template <class List, class Make>
void return_list(pTHX_ I32 ax, const List& list, const Make& make) {
    SV** sp = PL_stack_base + ax - 1;
    if (GIMME_V == G_ARRAY) {
        EXTEND(SP, static_cast<SSize_t>(list.size()));
        for (const auto& item : list) {
            mPUSHs(make(item));
        }
    } else {
        mXPUSHu(list.size());
    }
    PUTBACK;
}

inline void return_vectors(pTHX_ I32 ax, std::span<const Vec2> vectors) {
    return_list(aTHX_ ax, vectors, [&](const Vec2& v) { return new_vector(aTHX_ v); });
}

/// Returns references to `objects`.
inline void return_objects(pTHX_ I32 ax, std::span<SV* const> objects) {
    return_list(aTHX_ ax, objects, [&](SV* object) { return newRV_inc(object); });
}

/// Returns the new value `result` from that XSUB. For null it returns nothing, which Perl makes
/// undef in scalar context.
inline void return_optional(pTHX_ I32 ax, SV* result) {
    SV** sp = PL_stack_base + ax - 1;
    if (result != nullptr) {
        mXPUSHs(result);
    }
    PUTBACK;
}

}  // namespace binding
