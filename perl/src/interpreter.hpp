// The border between Perl's errors and C++'s.
//
// Perl dies by longjmp, which skips destructors, and any tied or overloaded value can die. So each
// XSUB first reads its arguments into plain values, and then does its C++ work inside `guarded`,
// where Perl code runs only through `call_back`.
#pragma once

// These come first because perl.h defines macros with everyday names.
#include <algorithm>
#include <array>
#include <cmath>
#include <collide/collide.hpp>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// clang-format off
#define PERL_NO_GET_CONTEXT
#define NO_XSLOCKS
#include <EXTERN.h>
#include <perl.h>
#include <XSUB.h>
// clang-format on

namespace binding {

using collide::Entity;
using collide::Kind;
using collide::Vec2;

/// Keeps `values` alive until the calling statement ends. Unlike sv_2mortal, it does not let Perl
/// steal their strings.
inline void hold_all(pTHX_ std::span<SV* const> values) {
    EXTEND_MORTAL(static_cast<SSize_t>(values.size()));
    for (SV* value : values) {
        PL_tmps_stack[++PL_tmps_ix] = SvREFCNT_inc_simple_NN(value);
    }
}

inline SV* hold(pTHX_ SV* value) {
    hold_all(aTHX_{&value, 1});
    return value;
}

/// Room for `count` plain values, which Perl frees even if it dies.
template <class Plain>
std::span<Plain> scratch(pTHX_ std::size_t count) {
    return {reinterpret_cast<Plain*>(SvPVX(sv_2mortal(newSV(count * sizeof(Plain) + 1)))), count};
}

/// What a Perl sub died with, on its way through C++.
struct PerlError {
    SV* error;
};

/// Runs `work`, and dies with what it throws once its destructors have run.
template <class Work>
auto guarded(pTHX_ const Work& work) {
    SV* error = nullptr;
    try {
        return work();
    } catch (const PerlError& thrown) {
        error = thrown.error;
    } catch (const std::exception& thrown) {
        error = sv_2mortal(newSVpv(thrown.what(), 0));
    }
    croak_sv(error);
}

/// What a sub returned or died with. Either is a temporary with no magic.
struct Outcome {
    SV* value;
    bool died;
};

/// Calls `sub` with a reference to `object`, leaving $@ alone. The call has a stack of its own, so
/// that `last` and `goto` cannot jump out of it.
inline Outcome try_call(pTHX_ SV* sub, SV* object, I32 context = G_SCALAR) {
    dSP;
    ENTER;
    SAVETMPS;
    save_scalar(PL_errgv);
    PUSHSTACKi(PERLSI_MAGIC);
    PUSHMARK(SP);
    mXPUSHs(newRV_inc(object));
    PUTBACK;
    const bool returned = call_sv(sub, context | G_EVAL) > 0;
    const bool died = SvROK(ERRSV) || SvTRUE_nomg(ERRSV);
    SV* value = died ? ERRSV : returned ? *PL_stack_sp : &PL_sv_undef;
    SV* copy = newSV(0);
    sv_setsv_nomg(copy, value);
    POPSTACK;
    FREETMPS;
    LEAVE;
    return {sv_2mortal(copy), died};
}

/// The same from inside `guarded`.
/// @throws PerlError if the sub dies.
inline SV* call_back(pTHX_ SV* sub, SV* object, I32 context = G_SCALAR) {
    const Outcome outcome = try_call(aTHX_ sub, object, context);
    if (outcome.died) {
        throw PerlError{outcome.value};
    }
    return outcome.value;
}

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
