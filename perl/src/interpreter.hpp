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
    const std::size_t bytes = count * sizeof(Plain);  // NOLINT(*-sizeof-expression): any type
    return {reinterpret_cast<Plain*>(SvPVX(sv_2mortal(newSV(bytes + 1)))), count};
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

/// Calls `sub` with a reference to `object`, and returns what it does. The call has a stack of its
/// own, so that `last` and `goto` cannot jump out of it.
inline SV* call(pTHX_ SV* sub, SV* object, I32 flags) {
    dSP;
    PUSHSTACKi(PERLSI_MAGIC);
    PUSHMARK(SP);
    mXPUSHs(newRV_inc(object));
    PUTBACK;
    SV* value = call_sv(sub, flags) > 0 ? *PL_stack_sp : &PL_sv_undef;
    POPSTACK;
    return value;
}

/// What a sub returned or died with. Either is a temporary with no magic.
struct Outcome {
    SV* value;
    bool died;
};

/// The same call, but catching an error and leaving $@ alone.
inline Outcome try_call(pTHX_ SV* sub, SV* object, I32 context = G_SCALAR) {
    ENTER;
    SAVETMPS;
    save_scalar(PL_errgv);
    SV* returned = call(aTHX_ sub, object, context | G_EVAL);
    const bool died = SvROK(ERRSV) || SvTRUE_nomg(ERRSV);
    SV* copy = newSV(0);
    sv_setsv_nomg(copy, died ? ERRSV : returned);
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

}  // namespace binding
