// World.
#include <pybind11/numpy.h>

#include "world_object.hpp"

namespace collide::python {
namespace {

using Self = WorldObject&;
using Class = py::class_<WorldObject>;

// Making a Python object can run a finalizer that changes the world. So each call below finds the
// objects for all its handles first, which makes none, and leaves the rest to pybind11.

std::vector<py::object> objects_of(Self self, const std::vector<Body>& handles) {
    std::vector<py::object> bodies;
    bodies.reserve(handles.size());
    for (const Body handle : handles) {
        bodies.push_back(self.body(handle));
    }
    return bodies;
}

std::vector<HitObject> objects_of(Self self, const std::vector<Hit>& hits) {
    std::vector<HitObject> objects;
    objects.reserve(hits.size());
    for (const Hit& hit : hits) {
        objects.push_back({hit, self.body(hit.body)});
    }
    return objects;
}

std::vector<py::object> all_bodies(Self self) {
    const Access world(self, Access::read);
    return objects_of(self, world->bodies());
}

void construct(py::detail::value_and_holder& place, const Vec2& gravity) {
    auto self = std::make_unique<WorldObject>();
    self->world.set_gravity(gravity);
    self->weak_self = py::weakref(py::handle(reinterpret_cast<PyObject*>(place.inst)));
    if (place.holder_constructed()) {
        throw py::type_error("World.__init__() was called from its own argument");
    }
    place.value_ptr() = self.release();
}

py::object add(Self self, const Entity& entity, const py::kwargs& keywords) {
    static std::uint64_t added = 0;  // Guarded by the GIL.
    Settings settings{{}, py::none()};
    settings.read(keywords);
    py::object body = py::cast(BodyObject{{}, ++added, self.weak_self, settings.data});
    const Access world(self, Access::write);
    const Body handle = world->add(entity, settings.options);
    value_in<BodyObject>(body)->handle = handle;
    self.by_slot.resize(std::max<std::size_t>(self.by_slot.size(), handle.slot + 1));
    self.by_slot[handle.slot] = body;
    return body;
}

void remove_body(Self self, const BodyObject& body) {
    const Access world(self, Access::write);
    world->remove(self.handle_of(body));
    const py::object removed = std::move(self.by_slot[body.handle.slot]);
    if (value_in<BodyObject>(removed)->has_touched || self.calls > 1) {
        self.departed[body.handle] = removed;
    }
}

// Makes `self` a copy of `other`. A body that is in both keeps its object.
void restore(Self self, WorldObject& other) {
    World copy;
    std::vector<BodyObject> bodies;
    {
        const Access source(other, Access::read);
        copy = other.world;
        for (const py::object& body : all_bodies(other)) {
            bodies.push_back(*value_in<BodyObject>(body));
        }
        for (const auto& [handle, body] : other.departed) {
            bodies.push_back(*value_in<BodyObject>(body));
        }
    }
    std::vector<py::object> by_slot;
    std::map<Body, py::object> departed;
    const Access world(self, Access::write);
    if (self.calls > 1) {
        throw std::runtime_error("a world cannot be restored from a handler");
    }
    world.freeze();
    for (BodyObject& body : bodies) {
        const Body handle = body.handle;
        body.weak_world = self.weak_self;
        const py::object object = self.holds(body) ? self.body(handle) : py::cast(body);
        std::swap(*value_in<BodyObject>(object), body);
        by_slot.resize(std::max<std::size_t>(by_slot.size(), handle.slot + 1));
        (copy.contains(handle) ? by_slot[handle.slot] : departed[handle]) = object;
    }
    self.world = std::move(copy);
    self.by_slot.swap(by_slot);
    self.departed.swap(departed);
}

py::array vectors(Self self, Vec2 (Entity::*get)() const) {
    std::vector<double> values;
    const Access world(self, Access::read);
    for (const Body body : world->bodies()) {
        const Vec2 value = (world->entity(body).*get)();
        values.insert(values.end(), {value.x(), value.y()});
    }
    return py::array_t<double>({values.size() / 2, std::size_t{2}}, values.data());
}

// The mask comes first, since reading it can run code that removes the body.
Filter filter_of(Self self, py::handle mask, const std::optional<BodyObject>& ignore) {
    return {to_bits(mask, "mask"), ignore ? std::optional(self.handle_of(*ignore)) : std::nullopt};
}

template <Access::Purpose Purpose>
py::object travel(Self self, const BodyObject& body, const Vec2& displacement,
                  py::handle response) {
    std::vector<HitObject> hits;
    Vec2 position;
    const auto go = [&](const auto& how) {
        const Access world(self, Purpose);
        world.freeze();
        const Body handle = self.handle_of(body);
        const Moved moved = Purpose == Access::write ? world->move(handle, displacement, how)
                                                     : world->check(handle, displacement, how);
        position = moved.position;
        hits = objects_of(self, moved.hits);
    };
    if (PyCallable_Check(response.ptr()) != 0) {
        go(ResponseChooser(
            [&](Body other) { return to_enum<Response>(call(response, self.body(other))); }));
    } else {
        go(to_enum<Response>(response));
    }
    return record(records.moved, position, hits);
}

struct EventObject {
    EventObject(Self self, const Event& event)
        : event(event), a(self.body(event.a)), b(self.body(event.b)) {
        value_in<BodyObject>(a)->has_touched = true;
        value_in<BodyObject>(b)->has_touched = true;
    }

    [[nodiscard]] py::object get() const {
        return record(records.event, name_of(event.type), event.time, a, b, event.normal,
                      event.point);
    }

    Event event;
    py::object a;
    py::object b;
};

std::vector<Event> run_step(Self self, double dt, const std::optional<py::function>& on_begin) {
    const auto handle = [&](const Event& event) {
        call(*on_begin, EventObject(self, event).get());
    };
    try {
        return on_begin ? self.world.step(dt, handle)
                        : without_gil([&] { return self.world.step(dt); });
    } catch (const std::exception&) {
        // The events so far come with the next step, and may name any body.
        for (const py::object& body : all_bodies(self)) {
            value_in<BodyObject>(body)->has_touched = true;
        }
        throw;
    }
}

py::list step(Self self, double dt, const std::optional<py::function>& on_begin) {
    std::vector<EventObject> events;
    std::map<Body, py::object> departed;
    {
        const Access world(self, Access::write);
        for (const Event& event : run_step(self, dt, on_begin)) {
            events.emplace_back(self, event);
        }
        departed.swap(self.departed);
    }
    py::list list;
    for (const EventObject& event : events) {
        list.append(event.get());
    }
    return list;
}

void bind_bodies(Class& type) {
    type.def("add", &add, "entity"_a,
             "Adds a body and returns it.\n\n"
             "The keywords are type ('static', 'kinematic' or 'dynamic'), data, layer, mask,\n"
             "sensor, one_way, mass, elasticity and friction. See Body for each.")
        .def("remove", &remove_body, "body"_a, "Removes a body.")
        .def(
            "set_options",
            [](Self self, const BodyObject& body, const py::kwargs& keywords) {
                change_settings(self, body, [&](Settings& settings) { settings.read(keywords); });
            },
            "body"_a, "Changes several of a body's options at once. The keywords are those of add.")
        .def("bodies", &all_bodies, "A list of every body, oldest first.")
        .def(
            "positions", [](Self self) { return vectors(self, &Entity::position); },
            "A new array of every body's position, a row each, oldest first.")
        .def(
            "velocities", [](Self self) { return vectors(self, &Entity::velocity); },
            "A new array of every body's velocity, a row each, oldest first.")
        .def("__len__", [](Self self) { return Access(self, Access::read)->size(); })
        .def("__bool__", [](Self) { return true; })
        .def("__iter__", [](Self self) { return py::iter(py::cast(all_bodies(self))); })
        .def("__contains__",
             [](Self self, py::handle body) {
                 const Access world(self, Access::read);
                 const auto* value = value_if<BodyObject>(body);
                 return value != nullptr && self.holds(*value);
             })
        .def(
            "__getitem__",
            [](Self self, const BodyObject& body) {
                const Access world(self, Access::read);
                return self.body(self.handle_of(body));
            },
            "This world's own body for one of a world that it was copied from or to.");
}

void bind_queries(Class& type) {
    const auto mask = "mask"_a = all_layers;
    const auto ignore = "ignore"_a = py::none();
    type.def(
            "cast",
            [](Self self, const Entity& mover, double interval, py::handle mask,
               const std::optional<BodyObject>& ignore) {
                const Access world(self, Access::read);
                const auto hit = world->cast(mover, interval, filter_of(self, mask, ignore));
                return hit ? std::optional(HitObject{*hit, self.body(hit->body)}) : std::nullopt;
            },
            "mover"_a, "interval"_a = 1.0, py::kw_only(), mask, ignore,
            "The first hit of `mover` on a body whose layer has a bit in `mask`, or None.")
        .def(
            "cast_all",
            [](Self self, const Entity& mover, double interval, py::handle mask,
               const std::optional<BodyObject>& ignore) {
                const Access world(self, Access::read);
                return objects_of(self,
                                  world->cast_all(mover, interval, filter_of(self, mask, ignore)));
            },
            "mover"_a, "interval"_a = 1.0, py::kw_only(), mask, ignore,
            "Every hit of `mover`: earliest first, then oldest body first.")
        .def(
            "overlapping",
            [](Self self, const Entity& shape, py::handle mask,
               const std::optional<BodyObject>& ignore) {
                const Access world(self, Access::read);
                return objects_of(self, world->overlapping(shape, filter_of(self, mask, ignore)));
            },
            "shape"_a, py::kw_only(), mask, ignore,
            "The bodies that overlap `shape`, oldest first.")
        .def(
            "nearest",
            [](Self self, const Entity& shape, py::handle mask,
               const std::optional<BodyObject>& ignore) {
                const Access world(self, Access::read);
                const auto near = world->nearest(shape, filter_of(self, mask, ignore));
                return near ? record(records.nearest, near->distance, near->normal, near->point_a,
                                     near->point_b, self.body(near->body))
                            : py::none();
            },
            "shape"_a, py::kw_only(), mask, ignore,
            "The body at the least signed distance from `shape`, as a Nearest, or None.");
}

}  // namespace

void bind_world(py::module_& module) {
    Class type(module, "World", collectable<WorldObject>(),
               "A set of bodies with an index that looks after itself.");
    type.def("__init__", &construct, py::detail::is_new_style_constructor(),
             "gravity"_a = Vec2(0, 0))
        .def_property(
            "gravity", [](Self self) { return Access(self, Access::read)->gravity(); },
            [](Self self, const Vec2& gravity) {
                Access(self, Access::write)->set_gravity(gravity);
            },
            "The acceleration of dynamic bodies.")
        .def("move", &travel<Access::write>, "body"_a, "displacement"_a, "response"_a = "slide",
             "Moves a body as far as the others let it, and returns where it ends and its hits.\n\n"
             "`response` is 'slide', 'bounce', 'touch', 'cross' or 'ignore', or a function that\n"
             "is given each body met and returns one of those.")
        .def("check", &travel<Access::read>, "body"_a, "displacement"_a, "response"_a = "slide",
             "What move would return, without moving.")
        .def("step", &step, "dt"_a, "on_begin"_a = py::none(),
             "Runs the world for `dt` and returns its events in time order.\n\n"
             "`on_begin(event)` runs at the moment of each 'begin', and may add, change or remove\n"
             "bodies. If it raises, the error reaches the caller and the world stays valid.")
        .def("restore", &restore, "saved"_a,
             "Makes this world a copy of `saved`. Bodies that are in both stay valid.");
    bind_bodies(type);
    bind_queries(type);
    bind_pictures(type);
    delegate(type, "__repr__", "world_repr");
    delegate(type, "__reduce__", "refuse_pickling");
    delegate(type, "copy", "world_copy");
    delegate(type, "__copy__", "world_copy");
    delegate(type, "__deepcopy__", "world_deepcopy");
}

}  // namespace collide::python
