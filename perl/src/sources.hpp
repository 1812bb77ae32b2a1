// Three places where named values come from: a call's arguments, a hash and an object's methods.
#pragma once

#include "values.hpp"

namespace binding {

/// The arguments of an XSUB: `positional` of them, and then names and values.
///
/// Perl's stack does not own them, and a tied or overloaded one could free the others, so all are
/// held before any is looked at.
class Arguments {
public:
    Arguments(pTHX_ I32 ax, I32 count, I32 positional)
        : values_(PL_stack_base + ax, count), positional_(positional) {
        hold_all(aTHX_ values_);
        for (SV*& value : values_) {
            value = fetched(aTHX_ value);
        }
        for (std::size_t i = positional_; i < values_.size(); i += 2) {
            if (!SvPOK(values_[i]) && SvOK(values_[i])) [[unlikely]] {
                values_[i] = stringified(aTHX_ values_[i]);
            }
        }
    }

    [[nodiscard]] Field at(std::size_t index, const char* name) const {
        return {values_[index], name};
    }

    /// The last value given for `name`.
    [[gnu::always_inline]] Field get(pTHX_ const char* name) {
        PERL_UNUSED_CONTEXT;
        SV* value = nullptr;
        for (std::size_t i = positional_; i + 1 < values_.size(); i += 2) {
            SV* key = values_[i];
            if (SvPOK(key) && std::string_view(SvPVX(key), SvCUR(key)) == name) {
                value = values_[i + 1];
                asked_ |= bit_of(i);
            }
        }
        return {value, name};
    }

    /// The calls that 0.07 had ignore unknown names, and as it did only warn of a stray value.
    void warn_if_odd(pTHX) const {
        if ((values_.size() - positional_) % 2 != 0) [[unlikely]] {
            Perl_ck_warner(aTHX_ packWARN(WARN_MISC), "Odd number of elements in the options");
        }
    }

    /// Dies if a name was given that `get` was never asked for.
    void refuse_others(pTHX) const {
        for (std::size_t i = positional_; i < values_.size(); i += 2) {
            if (i + 1 == values_.size()) {
                croak("options must be names and values, but %" SVf " is left over",
                      SVfARG(described(aTHX_ values_[i])));
            }
            if ((asked_ & bit_of(i)) == 0) {
                croak("unknown option %" SVf, SVfARG(described(aTHX_ values_[i])));
            }
        }
    }

private:
    static std::uint64_t bit_of(std::size_t index) { return std::uint64_t{1} << (index / 2 % 64); }

    std::span<SV*> values_;  // stays put: Perl code that we cause to run has a stack of its own
    std::size_t positional_;
    std::uint64_t asked_ = 0;
};

/// The one argument of a constructor. Others are ignored, as in 0.07, but with a warning: they are
/// usually options that were meant for the call around it.
inline Field sole_argument(pTHX_ CV* function, SV* argument, I32 count) {
    if (count > 1) [[unlikely]] {
        hold(aTHX_ argument);
        Perl_ck_warner(aTHX_ packWARN(WARN_MISC),
                       "%s ignores all but its first argument (missing parentheses?)",
                       GvNAME(CvGV(function)));
    }
    return {fetched(aTHX_ argument), "the argument"};
}

class HashSource {
public:
    HashSource(pTHX_ Field field)
        : hash_(MUTABLE_HV(referent(aTHX_ field, SVt_PVHV, "a reference to a hash"))) {}

    [[gnu::always_inline]] Field get(pTHX_ const char* name) const {
        SV* value = SvRMAGICAL(hash_) ? magical_value(aTHX_ name) : plain_value(name);
        if (value != nullptr && (SvROK(value) || SvGMAGICAL(value))) [[unlikely]] {
            value = fetched(aTHX_ hold(aTHX_ value));  // its own code could delete it
        }
        return {value, name};
    }

private:
    SV* magical_value(pTHX_ std::string_view name) const {
        SV** slot = hv_fetch(hash_, name.data(), static_cast<I32>(name.size()), 0);
        return slot != nullptr ? *slot : nullptr;
    }

    /// hv_fetch is several times slower, and dies if a locked hash lacks the key.
    [[nodiscard, gnu::always_inline]] SV* plain_value(std::string_view name) const {
        U32 code = 0;
        PERL_HASH(code, name.data(), name.size());
        const HE* entry = HvARRAY(hash_) ? HvARRAY(hash_)[code & HvMAX(hash_)] : nullptr;
        for (; entry != nullptr; entry = HeNEXT(entry)) {
            if (HeHASH(entry) == code && std::string_view(HeKEY(entry), HeKLEN(entry)) == name) {
                return HeVAL(entry) != &PL_sv_placeholder ? HeVAL(entry) : nullptr;
            }
        }
        return nullptr;
    }

    HV* hash_;
};

class ObjectSource {
public:
    ObjectSource(pTHX_ Field field) {
        if (!SvROK(field.value) || !SvOBJECT(SvRV(field.value))) {
            refuse(aTHX_ field, "an object");
        }
        object_ = hold(aTHX_ SvRV(field.value));
        if (method(aTHX_ "x", true) == nullptr || method(aTHX_ "y", true) == nullptr) {
            refuse(aTHX_ field, "an object with the methods x and y");
        }
    }

    /// What a method returns. It is missing if there is none, or if AUTOLOAD refuses it.
    Field get(pTHX_ const char* name) const {
        if (SV *sub = method(aTHX_ name, false)) {
            return {fetched(aTHX_ hold(aTHX_ call(aTHX_ sub, object_, G_SCALAR))), name};
        }
        SV* autoload = method(aTHX_ name, true);
        if (autoload == nullptr) {
            return {nullptr, name};
        }
        const Outcome outcome = try_call(aTHX_ autoload, object_);
        if (outcome.died && (strEQ(name, "x") || strEQ(name, "y"))) {
            croak_sv(outcome.value);
        }
        return {outcome.died ? nullptr : outcome.value, name};
    }

private:
    SV* method(pTHX_ const char* name, bool autoload) const {
        GV* glob = gv_fetchmethod_autoload(SvSTASH(object_), name, autoload);
        return glob != nullptr && isGV(glob) ? MUTABLE_SV(GvCV(glob)) : MUTABLE_SV(glob);
    }

    SV* object_ = nullptr;
};

}  // namespace binding
