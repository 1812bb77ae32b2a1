// Casts, moves and steps, and the objects that they return.
#pragma once

#include "world.hpp"

namespace binding {

struct MovedData {
    static constexpr const char* description = "the result of a move";

    Vec2 position;
    std::vector<SV*> hits;

    template <class Visit>
    void each_reference(const Visit& visit) {
        std::ranges::for_each(hits, visit);
    }
};

struct EventData {
    static constexpr const char* description = "an event";

    collide::Event event;
    std::array<SV*, 2> bodies;

    template <class Visit>
    void each_reference(const Visit& visit) {
        std::ranges::for_each(bodies, visit);
    }
};

inline constexpr std::array<std::string_view, 3> event_type_names{"begin", "end", "crush"};

inline Object<Shape> temporary_entity(pTHX_ Entity&& entity) {
    HV* stash = stash_of(aTHX_ static_cast<Class>(entity.kind()));
    return temporary_object(aTHX_ stash, Shape(std::move(entity)));
}

inline SV* new_world_hit(pTHX_ const WorldData& owner, Object<Shape> mover,
                         const collide::Hit& found) {
    const Object<Shape> met = temporary_entity(aTHX_ owner.world.entity(found.body));
    HitData hit{.collision = found,
                .ent1 = mover.scalar,
                .ent2 = met.scalar,
                .body = owner.object_of(aTHX_ found.body)};
    if (found.depth == 0) {
        hit.find_axis(mover->entity, met->entity);
    }
    return new_hit(aTHX_ hit);
}

inline void return_bodies(pTHX_ I32 ax, const WorldData& owner,
                          const std::vector<collide::Body>& bodies) {
    return_list(aTHX_ ax, bodies,
                [&](collide::Body body) { return newRV_inc(owner.object_of(aTHX_ body)); });
}

/// What a query asks about, and which bodies it sees.
struct Probe {
    Object<Shape> shape{};
    collide::Filter filter;

    /// Reads the second argument, `mask` and `ignore`, and refuses any option not yet read. A body
    /// stands for its entity and does not see itself.
    Probe(pTHX_ const WorldData& owner, Arguments& arguments) {
        if (const Field mask = arguments.get(aTHX_ "mask"); mask.defined()) {
            filter.mask = bits(aTHX_ mask);
        }
        const Field ignore = arguments.get(aTHX_ "ignore");
        arguments.refuse_others(aTHX);
        const Field subject = arguments.at(1, "the shape");
        if (payload_behind<BodyData>(subject.value) != nullptr) {
            if (ignore.defined()) {
                croak("ignore cannot be given with a body, which already ignores itself");
            }
            filter.ignore = body_in(aTHX_ owner, unwrap<BodyData>(aTHX_ subject))->handle;
            shape = guarded(
                aTHX_[&] { return temporary_entity(aTHX_ owner.world.entity(*filter.ignore)); });
        } else {
            shape = single_shape(aTHX_ subject);
            if (ignore.defined()) {
                filter.ignore = body_in(aTHX_ owner, unwrap<BodyData>(aTHX_ ignore))->handle;
            }
        }
    }
};

/// The `response` of a move: a name, or a sub that gives one for each body met.
class Responder {
public:
    Responder(pTHX_ Field field) {
        if (acts_as(aTHX_ field, SVt_PVCV)) {
            sub_ = optional_sub(aTHX_ field);
        } else if (field.defined()) {
            fixed_ = choice<collide::Response>(
                aTHX_ field, names, "'slide', 'bounce', 'touch', 'cross', 'ignore' or a sub");
        }
    }

    /// A new reference to the result of moving `body`, or only of checking the move.
    SV* move(pTHX_ WorldData& owner, collide::Body body, const Vec2& by, bool only_check) const {
        if (!only_check) {
            owner.require_changeable();
        }
        Entity start = owner.world.entity(body);
        const auto run = [&](const auto& response) {
            return only_check ? owner.world.check(body, by, response)
                              : owner.world.move(body, by, response);
        };
        const collide::Moved moved =
            sub_ == nullptr ? run(fixed_)
                            : run([&](collide::Body other) { return ask(aTHX_ owner, other); });
        std::vector<SV*> hits;
        if (!moved.hits.empty() && GIMME_V != G_VOID) {
            const Object<Shape> mover = temporary_entity(aTHX_ std::move(start));
            for (const collide::Hit& hit : moved.hits) {
                hits.push_back(SvRV(sv_2mortal(new_world_hit(aTHX_ owner, mover, hit))));
            }
        }
        return new_object(aTHX_ stash_of(aTHX_ Class::moved),
                          MovedData{moved.position, std::move(hits)});
    }

private:
    static constexpr std::array<std::string_view, 5> names{"slide", "bounce", "touch", "cross",
                                                           "ignore"};

    collide::Response ask(pTHX_ WorldData& owner, collide::Body other) const {
        SV* answer = owner.asking.during(
            [&] { return call_back(aTHX_ sub_, owner.object_of(aTHX_ other)); });
        const auto index = index_among(answer, names);
        if (!index) {
            throw_refusal(aTHX_{answer, "what a response sub returns"},
                          "'slide', 'bounce', 'touch', 'cross' or 'ignore'");
        }
        return static_cast<collide::Response>(*index);
    }

    SV* sub_ = nullptr;
    collide::Response fixed_ = collide::Response::slide;
};

inline SV* new_event(pTHX_ const WorldData& owner, const collide::Event& event) {
    const std::array bodies{owner.object_of(aTHX_ event.a), owner.object_of(aTHX_ event.b)};
    return new_object(aTHX_ stash_of(aTHX_ Class::event), EventData{event, bodies});
}

inline std::vector<collide::Event> run_step(pTHX_ WorldData& owner, double dt, SV* on_begin) {
    owner.require_changeable();
    if (!owner.stepping) {  // or else the core refuses it
        owner.forget_departed(aTHX);
        ++owner.steps;
    }
    collide::EventHandler handler;
    if (on_begin != nullptr) {
        handler = [&](const collide::Event& event) {
            // The scope frees each event at once. An error has to outlive it.
            ENTER;
            SAVETMPS;
            SV* object = SvRV(sv_2mortal(new_event(aTHX_ owner, event)));
            const Outcome outcome = try_call(aTHX_ on_begin, object, G_VOID);
            if (outcome.died) {
                LEAVE;
                throw PerlError{outcome.value};
            }
            FREETMPS;
            LEAVE;
        };
    }
    auto events = owner.stepping.during([&] { return owner.world.step(dt, handler); });
    owner.last_finished = owner.steps;
    return events;
}

}  // namespace binding
