// A world and the Perl objects of its bodies.
//
// A world owns one object for each body, so a body always compares equal to itself. A body reaches
// its world through the world's anchor, a weak reference, so that the two form no cycle.
#pragma once

#include "hit.hpp"

namespace binding {

struct BodyData {
    static constexpr const char* description = "a body";

    collide::Body handle;
    std::uint64_t born = 0;  // how many steps its world had begun
    SV* anchor = nullptr;
    SV* data = nullptr;
    SV* original = nullptr;  // the body that it is a copy of
    SV* first = nullptr;     // the one that was added, if copies were copied

    template <class Visit>
    void each_reference(const Visit& visit) {
        visit(anchor);
        visit(data);
        visit(original);
        visit(first);
    }

    [[nodiscard]] bool copies(const SV* body) const { return original == body || first == body; }

    /// Takes `value`, which is new or null. The old data is freed later, since that runs Perl code.
    void set_data(pTHX_ SV* value) { sv_2mortal(std::exchange(data, value)); }

    /// Stops keeping the data alive. An `end` event can still reach it if the caller keeps it.
    void release_data(pTHX) const {
        if (data != nullptr && SvROK(data) && !SvWEAKREF(data) && !SvREADONLY(data)) {
            hold(aTHX_ SvRV(data));
            sv_rvweaken(data);
        }
    }
};

/// How many calls of some kind are under way on a world. A copy of it starts with none.
class Calls {
public:
    Calls() = default;
    Calls(const Calls& /*other*/) {}

    explicit operator bool() const { return count_ > 0; }

    template <class Work>
    auto during(const Work& work) {
        const auto finish = [](int* count) { --*count; };
        const std::unique_ptr<int, decltype(finish)> finisher(&++count_, finish);
        return work();
    }

private:
    int count_ = 0;
};

struct WorldData {
    static constexpr const char* description = "a world";

    /// A removed body that an `end` event may yet name.
    struct Departed {
        SV* body;
        std::uint64_t step;
    };

    collide::World world;
    SV* anchor = nullptr;
    std::vector<SV*> bodies{};  // by slot
    std::map<collide::Body, Departed> departed{};
    std::uint64_t steps = 0;          // how many have begun
    std::uint64_t last_finished = 0;  // a step that dies leaves its events to the next
    Calls stepping{};
    Calls asking{};  // a response or label sub is running

    template <class Visit>
    void each_body(const Visit& visit) {
        std::ranges::for_each(bodies, visit);
        for (auto& [handle, each] : departed) {
            visit(each.body);
        }
    }

    template <class Visit>
    void each_reference(const Visit& visit) {
        visit(anchor);
        each_body(visit);
    }

    /// Data often refers to its own body, and this breaks that cycle. Data is freed afterwards,
    /// since a long chain of worlds, each in the data of the next, would overflow the stack.
    void before_free(pTHX) {
        if (PL_phase == PERL_PHASE_DESTRUCT) {
            return;  // the bodies may be gone already
        }
        each_body([&](SV* object) {
            auto* body = payload_of<BodyData>(object);
            if (body != nullptr && SvREFCNT(object) == 1) {
                body->set_data(aTHX_ nullptr);
            } else if (body != nullptr) {
                body->release_data(aTHX);
                // Only the first of a line of copies is kept, or the line would grow for ever.
                sv_2mortal(std::exchange(body->original, nullptr));
            }
        });
    }

    /// What is in the slot that `handle` names, or null.
    [[nodiscard]] SV* in_slot(collide::Body handle) const {
        return handle.slot < bodies.size() ? bodies[handle.slot] : nullptr;
    }

    /// The object of a body that is here or was lately.
    SV* object_of(pTHX_ collide::Body handle) const {
        SV* object = in_slot(handle);
        if (const auto* body = payload_of<BodyData>(object); body && body->handle == handle) {
            return object;
        }
        const auto found = departed.find(handle);
        return found != departed.end() ? found->second.body : new_body(aTHX_ handle).scalar;
    }

    /// The object here that is `body` or a copy of it, or null.
    [[nodiscard]] SV* counterpart(Object<BodyData> body) const {
        SV* object = in_slot(body->handle);
        const auto* own = payload_of<BodyData>(object);
        return own != nullptr && (object == body.scalar || own->copies(body.scalar)) ? object
                                                                                     : nullptr;
    }

    void require_changeable() const {
        if (asking) {
            throw std::logic_error("a response or label sub must not change the world");
        }
    }

    SV* add(pTHX_ const Entity& entity, const collide::BodyOptions& options, SV* data) {
        require_changeable();
        const collide::Body handle = world.add(entity, options);
        const Object<BodyData> body = new_body(aTHX_ handle);
        body->data = SvREFCNT_inc(data);
        bodies.resize(std::max<std::size_t>(bodies.size(), handle.slot + 1));
        bodies[handle.slot] = SvREFCNT_inc(body.scalar);
        return body.scalar;
    }

    void remove(pTHX_ Object<BodyData> body) {
        require_changeable();
        world.remove(body->handle);
        bodies[body->handle.slot] = nullptr;
        body->release_data(aTHX);
        if (body->born < steps || stepping) {
            departed.insert({body->handle, {body.scalar, steps}});
        } else {
            sv_2mortal(body.scalar);
        }
    }

    /// Forgets the removed bodies whose contacts have all been reported as ended.
    void forget_departed(pTHX) {
        std::erase_if(departed, [&](const auto& entry) {
            return entry.second.step < last_finished && sv_2mortal(entry.second.body) != nullptr;
        });
    }

    /// Becomes a copy of `source`. Bodies that the two have in common keep their objects.
    void assign(pTHX_ const WorldData& source) {
        require_changeable();
        if (stepping) {
            throw std::logic_error("a world cannot be restored from its own handler");
        }
        if (&source == this) {
            return;
        }
        WorldData next(source);
        each_body([&](SV* object) {
            if (const auto* body = payload_of<BodyData>(sv_2mortal(object))) {
                body->release_data(aTHX);
            }
        });
        next.each_body([&](SV*& object) { object = SvREFCNT_inc(twin_of(aTHX_ object)); });
        world = std::move(next.world);
        bodies = std::move(next.bodies);
        departed = std::move(next.departed);
        steps = next.steps;
        last_finished = next.last_finished;
    }

private:
    /// A temporary object for a body of this world.
    Object<BodyData> new_body(pTHX_ collide::Body handle) const {
        return temporary_object(aTHX_ stash_of(aTHX_ Class::body),
                                BodyData{.handle = handle, .born = steps, .anchor = anchor});
    }

    /// The object in this world for `object`, a body of another, with that one's data.
    SV* twin_of(pTHX_ SV* object) const {
        auto* source = payload_of<BodyData>(object);
        if (source == nullptr) {
            return nullptr;
        }
        Object<BodyData> twin{};
        for (SV* candidate : {counterpart({object, source}), source->first, source->original}) {
            if (auto* body = payload_of<BodyData>(candidate); body && body->anchor == anchor) {
                twin = {candidate, body};
            }
        }
        if (twin.payload == nullptr) {
            twin = new_body(aTHX_ source->handle);
            twin->original = SvREFCNT_inc(object);
            twin->first = SvREFCNT_inc(source->first != nullptr ? source->first : source->original);
        }
        twin->born = source->born;
        twin->set_data(aTHX_ source->data != nullptr ? newSVsv(source->data) : nullptr);
        if (source->data != nullptr && SvWEAKREF(source->data)) {
            twin->release_data(aTHX);
        }
        return twin.scalar;
    }
};

/// A temporary object for an empty world.
inline Object<WorldData> new_world(pTHX_ HV* stash, const Vec2& gravity) {
    const auto world = guarded(
        aTHX_[&] { return temporary_object(aTHX_ stash, WorldData{collide::World(gravity)}); });
    world->anchor = sv_rvweaken(newRV_inc(world.scalar));
    return world;
}

/// The world that `body` is in, held. It dies if there is none.
inline Object<WorldData> world_of(pTHX_ Object<BodyData> body) {
    auto* world = payload_behind<WorldData>(body->anchor);
    if (world == nullptr) {
        croak("this body's world no longer exists");
    }
    if (world->in_slot(body->handle) != body.scalar) {
        croak("this body has been removed from its world");
    }
    return {hold(aTHX_ SvRV(body->anchor)), world};
}

/// The body of `world` that `body` names. It dies if there is none.
inline Object<BodyData> body_in(pTHX_ const WorldData& world, Object<BodyData> body) {
    SV* object = world.counterpart(body);
    if (object == nullptr) {
        croak(body->anchor == world.anchor ? "this body has been removed from its world"
                                           : "this body belongs to another world");
    }
    return {hold(aTHX_ object), payload_of<BodyData>(object)};
}

}  // namespace binding
