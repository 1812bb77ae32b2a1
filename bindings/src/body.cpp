// Body, its options, and the hit on one.
#include "world_object.hpp"

namespace collide::python {

py::object BodyObject::world() const {
    py::object alive = weak_world();
    if (alive.is_none()) {
        throw py::value_error("the body's world no longer exists");
    }
    return alive;
}

py::object read_options(const py::dict& keywords, BodyOptions& options) {
    py::object data;
    for (const auto& [key, value] : keywords) {
        const auto name = key.cast<std::string_view>();
        if (name == "type") {
            options.type = to_enum<BodyType>(value);
        } else if (name == "data") {
            data = py::reinterpret_borrow<py::object>(value);
        } else if (name == "layer") {
            options.layer = to_bits(value, "layer");
        } else if (name == "mask") {
            options.mask = to_bits(value, "mask");
        } else if (name == "sensor") {
            options.sensor = py::bool_(py::reinterpret_borrow<py::object>(value));
        } else if (name == "one_way") {
            options.one_way = value.cast<std::optional<Vec2>>();
        } else if (name == "mass") {
            options.mass = to_number(value, "mass");
        } else if (name == "elasticity") {
            options.elasticity = to_number(value, "elasticity");
        } else if (name == "friction") {
            options.friction = to_number(value, "friction");
        } else {
            throw py::type_error("a body has no option " + shown(key) +
                                 "; it has type, data, layer, mask, sensor, one_way, mass, "
                                 "elasticity and friction");
        }
    }
    return data;
}

void set_options(WorldObject& self, Body body, const py::dict& keywords) {
    const Access world(self, Access::write);
    BodyOptions options = world->options(body);
    const py::object data = read_options(keywords, options);
    world->set_options(body, options);
    if (data) {
        const py::object object = self.body(body);
        value_in<BodyObject>(object)->data = data;
    }
}

namespace {

using Self = const BodyObject&;
using Class = py::class_<BodyObject>;

template <class Work>
auto in_world(Self self, Access::Purpose purpose, const Work& work) {
    const py::object owner = self.world();
    const Access world(*value_in<WorldObject>(owner), purpose);
    return work(world);
}

Entity entity_of(Self self) {
    return in_world(self, Access::read,
                    [&](const Access& world) { return world->entity(self.handle); });
}

void bind_vector(Class& type, const char* name, Vec2 (Entity::*get)() const,
                 Entity (Entity::*change)(const Vec2&) const, const char* doc) {
    type.def_property(
        name, [get](Self self) { return (entity_of(self).*get)(); },
        [change](Self self, const Vec2& value) {
            in_world(self, Access::write, [&](const Access& world) {
                world->set(self.handle, (world->entity(self.handle).*change)(value));
            });
        },
        doc);
}

void bind_option(Class& type, const char* name, py::object (*get)(const BodyOptions&),
                 const char* doc) {
    type.def_property(
        name,
        [get](Self self) {
            return get(in_world(self, Access::read,
                                [&](const Access& world) { return world->options(self.handle); }));
        },
        [name](Self self, py::handle value) {
            set_options(*value_in<WorldObject>(self.world()), self.handle,
                        py::dict(py::arg(name) = value));
        },
        doc);
}

template <auto Member>
py::object option(const BodyOptions& options) {
    return py::cast(options.*Member);
}

void bind_options(Class& type) {
    bind_option(
        type, "type", [](const BodyOptions& options) { return py::cast(name_of(options.type)); },
        "'static', 'kinematic' or 'dynamic'.");
    bind_option(type, "layer", option<&BodyOptions::layer>, "The layers that it is on, as bits.");
    bind_option(type, "mask", option<&BodyOptions::mask>, "The layers that it meets, as bits.");
    bind_option(type, "sensor", option<&BodyOptions::sensor>,
                "Whether it reports contacts and blocks nothing.");
    bind_option(type, "one_way", option<&BodyOptions::one_way>,
                "A vector towards the only side from which it blocks, or None.");
    bind_option(type, "mass", option<&BodyOptions::mass>, "Counts if the body is dynamic.");
    bind_option(type, "elasticity", option<&BodyOptions::elasticity>,
                "From 0 to 1. Those of two bodies multiply.");
    bind_option(type, "friction", option<&BodyOptions::friction>,
                "The larger of two bodies' counts.");
}

}  // namespace

void bind_body(py::module_& module) {
    Class type(module, "Body", collectable<BodyObject>(),
               "A body of a world, made by World.add. Assign to an attribute to change it.\n\n"
               "Once it is removed, all but `data` and `world` raise ValueError.");
    type.def_property(
            "data", [](Self self) { return self.data; },
            [](BodyObject& self, const py::object& data) { self.data = data; },
            "Any object of yours.")
        .def_property_readonly(
            "world",
            [](Self self) -> py::object {
                py::object owner = self.weak_world();
                const bool inside =
                    !owner.is_none() && in_world(self, Access::read, [&](const Access& world) {
                        return world->contains(self.handle);
                    });
                return inside ? owner : py::none();
            },
            "The world that it is in, or None if it has been removed or the world is gone.")
        .def_property(
            "entity", &entity_of,
            [](Self self, const Entity& entity) {
                in_world(self, Access::write,
                         [&](const Access& world) { world->set(self.handle, entity); });
            },
            "Its shape, place and motion. Assigning sweeps nothing.")
        .def("__eq__",
             [](Self self, py::handle other) -> py::object {
                 if (!py::type::handle_of(other).is(py::type::of<BodyObject>())) {
                     return py::reinterpret_borrow<py::object>(Py_NotImplemented);
                 }
                 return py::bool_(self.handle == value_in<BodyObject>(other)->handle);
             })
        .def("__hash__", [](Self self) {
            return self.handle.slot + (std::uint64_t{self.handle.generation} << 24U);
        });
    bind_vector(type, "position", &Entity::position, &Entity::at,
                "Its entity's position. Assigning sweeps nothing.");
    bind_vector(type, "velocity", &Entity::velocity, &Entity::moving, "Its entity's velocity.");
    bind_options(type);
    delegate(type, "__repr__", "body_repr");
    delegate(type, "__deepcopy__", "body_deepcopy");

    const py::class_<HitObject, Collision> hit(module, "Hit", collectable<HitObject>(),
                                               "A collision whose b is a body.");
    attribute(
        hit, "body", [](const HitObject& self) { return self.body; }, "The body that was met.");
}

}  // namespace collide::python
