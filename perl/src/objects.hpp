// C++ values inside Perl objects.
//
// An object is a blessed scalar whose magic points to a payload. Perl code cannot forge or copy
// magic, so nothing else passes for one, and no DESTROY is needed. The payload follows the magic in
// one block, which saves an allocation and a cache miss. A payload is copyable and has:
//   `description`        what errors call it;
//   `each_reference(f)`  calls `f(SV*&)` on each Perl value that it owns, or may come to own.
#pragma once

#include "results.hpp"
#include "values.hpp"

namespace binding {

/// The first six are in the order of `Kind`.
enum class Class : std::uint8_t {
    circle,
    point,
    rect,
    segment,
    capsule,
    polygon,
    grid,
    collision,
    body,
    moved,
    event,
    separation,
};

inline constexpr std::array class_names{
    "Collision::2D::Entity::Circle",
    "Collision::2D::Entity::Point",
    "Collision::2D::Entity::Rect",
    "Collision::2D::Entity::Segment",
    "Collision::2D::Entity::Capsule",
    "Collision::2D::Entity::Polygon",
    "Collision::2D::Entity::Grid",
    "Collision::2D::Collision",
    "Collision::2D::Body",
    "Collision::2D::Moved",
    "Collision::2D::Event",
    "Collision::2D::Separation",
};

/// What each interpreter keeps.
struct my_cxt_t {
    std::array<HV*, class_names.size()> stashes;
};

START_MY_CXT

inline void find_stashes(pTHX_ my_cxt_t& context) {
    for (std::size_t i = 0; i < class_names.size(); ++i) {
        context.stashes[i] = MUTABLE_HV(SvREFCNT_inc(gv_stashpv(class_names[i], GV_ADD)));
    }
}

inline HV* stash_of(pTHX_ Class type) {
    dMY_CXT;
    return MY_CXT.stashes[static_cast<std::size_t>(type)];
}

/// The class that `new` was called on.
inline HV* invocant_stash(pTHX_ Field invocant) {
    if (SvROK(invocant.value) && SvOBJECT(SvRV(invocant.value))) {
        return MUTABLE_HV(hold(aTHX_ MUTABLE_SV(SvSTASH(SvRV(invocant.value)))));
    }
    HV* stash = SvPOK(invocant.value) ? gv_stashsv(invocant.value, 0) : nullptr;
    if (stash == nullptr) {
        refuse(aTHX_ invocant, "the name of a class");
    }
    return MUTABLE_HV(hold(aTHX_ MUTABLE_SV(stash)));
}

/// Bits of a magic's `mg_private`.
inline constexpr U16 grid_bit = 1;   // so that a scan of an array need not read the payloads
inline constexpr U16 apart_bit = 2;  // Perl made this magic, so the payload has its own block

/// Makes a magic no longer one of ours.
inline void disown(MAGIC* magic) {
    magic->mg_virtual = nullptr;
    magic->mg_flags = 0;
}

template <class Payload>
struct Magic {
    static int on_free(pTHX_ SV* /*object*/, MAGIC* magic) {
        auto* payload = reinterpret_cast<Payload*>(magic->mg_ptr);
        disown(magic);
        if constexpr (requires { payload->before_free(aTHX); }) {
            payload->before_free(aTHX);
        }
        payload->each_reference([&](SV* owned) { SvREFCNT_dec(owned); });
        if ((magic->mg_private & apart_bit) != 0) {
            delete payload;
        } else {
            std::destroy_at(payload);
        }
        return 0;
    }

    /// Gives a new thread a copy. If none can be made, its object is empty and dies when used.
    static int on_clone(pTHX_ [[maybe_unused]] MAGIC* magic,
                        [[maybe_unused]] CLONE_PARAMS* params) {
#ifdef USE_ITHREADS
        try {
            auto* copy = new Payload(*reinterpret_cast<const Payload*>(magic->mg_ptr));
            magic->mg_ptr = reinterpret_cast<char*>(copy);
            magic->mg_private |= apart_bit;
            copy->each_reference([&](SV*& owned) { owned = sv_dup_inc(owned, params); });
        } catch (const std::exception&) {
            disown(magic);
        }
#endif
        return 0;
    }

    /// Without this, `local` would give a second scalar the same payload.
    static int on_local(pTHX_ SV* /*replacement*/, MAGIC* /*magic*/) {
        PERL_UNUSED_CONTEXT;
        return 0;
    }

    static constexpr MGVTBL table{nullptr, nullptr, nullptr,  nullptr,
                                  on_free, nullptr, on_clone, on_local};
};

/// The magic that holds a payload of this type, or null if `object` has none.
template <class Payload>
[[gnu::always_inline]] inline const MAGIC* magic_of(SV* object) {
    if (SvTYPE(object) == SVt_PVMG) [[likely]] {
        for (const MAGIC* magic = SvMAGIC(object); magic != nullptr; magic = magic->mg_moremagic) {
            if (magic->mg_virtual == &Magic<Payload>::table) [[likely]] {
                return magic;
            }
        }
    }
    return nullptr;
}

template <class Payload>
[[gnu::always_inline]] inline Payload* payload_of(SV* object) {
    const MAGIC* magic = object != nullptr ? magic_of<Payload>(object) : nullptr;
    return magic != nullptr ? reinterpret_cast<Payload*>(magic->mg_ptr) : nullptr;
}

template <class Payload>
[[gnu::always_inline]] inline Payload* payload_behind(SV* reference) {
    return reference != nullptr && SvROK(reference) ? payload_of<Payload>(SvRV(reference))
                                                    : nullptr;
}

/// An object that something else keeps alive, and its payload.
template <class Payload>
struct Object {
    SV* scalar;
    Payload* payload;

    Payload* operator->() const { return payload; }
    Payload& operator*() const { return *payload; }
};

/// The object that `field` refers to, held.
template <class Payload>
[[gnu::always_inline]] inline Object<Payload> unwrap(pTHX_ Field field) {
    auto* payload = payload_behind<Payload>(field.value);
    if (payload == nullptr) [[unlikely]] {
        refuse(aTHX_ field, Payload::description);
    }
    return {hold(aTHX_ SvRV(field.value)), payload};
}

template <class Payload>
Object<Payload> invocant(pTHX_ SV* self) {
    return unwrap<Payload>(aTHX_{fetched(aTHX_ self), "the invocant"});
}

/// Gives `value` to `object`, which takes a count on each of its references.
template <class Payload>
void attach(SV* object, Payload&& value) {
    // Perl's allocator may align for no more than a pointer.
    std::size_t room = sizeof(Payload) + alignof(Payload) - alignof(MAGIC);
    auto* magic = new (safemalloc(sizeof(MAGIC) + room)) MAGIC{};
    void* place = magic + 1;
    std::align(alignof(Payload), sizeof(Payload), place, room);
    auto* payload = new (place) Payload(std::forward<Payload>(value));
    payload->each_reference([](SV* owned) { SvREFCNT_inc_simple_void(owned); });
    magic->mg_moremagic = SvMAGIC(object);
    magic->mg_virtual = const_cast<MGVTBL*>(&Magic<Payload>::table);
    magic->mg_type = PERL_MAGIC_ext;
    magic->mg_flags = MGf_DUP | MGf_LOCAL;
    magic->mg_ptr = reinterpret_cast<char*>(payload);
    if constexpr (requires { payload->grid; }) {
        magic->mg_private = payload->grid ? grid_bit : 0;
    }
    SvMAGIC_set(object, magic);
}

/// A new reference to a new object that owns `payload`.
template <class Payload>
SV* new_object(pTHX_ HV* stash, Payload&& payload) {
    SV* object = newSV_type(SVt_PVMG);
    SV* reference = sv_bless(newRV_noinc(object), stash);
    attach(object, std::forward<Payload>(payload));
    return reference;
}

/// The same as an object that lasts until the calling statement ends.
template <class Payload>
Object<Payload> temporary_object(pTHX_ HV* stash, Payload&& payload) {
    SV* object = SvRV(sv_2mortal(new_object(aTHX_ stash, std::forward<Payload>(payload))));
    return {object, payload_of<Payload>(object)};
}

/// A new reference to `object`, or a new undef for null.
inline SV* new_reference(pTHX_ SV* object) {
    return object != nullptr ? newRV_inc(object) : newSV(0);
}

/// The Perl values that a payload owns.
template <class Payload>
std::vector<SV*> references_of(Payload& payload) {
    std::vector<SV*> references;
    payload.each_reference([&](SV* owned) {
        if (owned != nullptr) {
            references.push_back(owned);
        }
    });
    return references;
}

/// Makes the empty object `blank` a copy of `original` that owns the referents of `replacements`
/// in place of `references_of(original)`. This is how Storable's deep copy is finished.
template <class Payload>
void fill_with_copy(SV* blank, Payload& original, std::span<SV* const> replacements) {
    const bool empty = SvROK(blank) && SvTYPE(SvRV(blank)) == SVt_PVMG &&
                       mg_find(SvRV(blank), PERL_MAGIC_ext) == nullptr;
    const auto is_scalar = [](SV* each) { return SvROK(each) && SvTYPE(SvRV(each)) <= SVt_REGEXP; };
    if (!empty || references_of(original).size() != replacements.size() ||
        !std::ranges::all_of(replacements, is_scalar)) {
        throw std::logic_error("an object changed while it was being copied");
    }
    Payload copy(original);
    auto replacement = replacements.begin();
    copy.each_reference([&](SV*& owned) {
        if (owned != nullptr) {
            owned = SvRV(*replacement++);
        }
    });
    attach(SvRV(blank), std::move(copy));
}

template <class... Payloads>
struct OneOf {
    /// Calls `use` with the payload behind `reference`, whichever type it has.
    template <class Use>
    static void visit(SV* reference, const Use& use) {
        const auto used = [&](auto* payload) {
            return payload != nullptr && (use(*payload), true);
        };
        if (!(used(payload_behind<Payloads>(reference)) || ...)) {
            throw std::invalid_argument("this object was not made by Collision::2D");
        }
    }
};

}  // namespace binding
