// Body, its options, and the hit on one.
#include "world_object.hpp"

namespace collide::python {

py::object BodyObject::world() const { return owned(PyObject_CallNoArgs(weak_world.ptr())); }

void Settings::read(std::string_view name, py::handle value) {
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
        throw py::type_error("a body has no option " + shown(py::cast(name)) +
                             "; it has type, data, layer, mask, sensor, one_way, mass, "
                             "elasticity and friction");
    }
}

void Settings::read(const py::dict& keywords) {
    for (const auto& [key, value] : keywords) {
        read(key.cast<std::string_view>(), value);
    }
}

namespace {

using Self = const BodyObject&;
using Class = py::class_<BodyObject>;

py::object living_world(Self self) {
    py::object owner = self.world();
    if (owner.is_none()) {
        throw py::value_error("the body's world no longer exists");
    }
    return owner;
}

/// Returns `work(world, handle)`.
template <class Work>
auto in_world(Self self, Access::Purpose purpose, const Work& work) {
    const py::object owner = living_world(self);
    WorldObject& object = *value_in<WorldObject>(owner);
    const Access access(object, purpose);
    return work(object.world, object.handle_of(self));
}

Entity entity_of(Self self) { return in_world(self, Access::read, std::mem_fn(&World::entity)); }

BodyOptions options_of(Self self) {
    return in_world(self, Access::read, std::mem_fn(&World::options));
}

py::object world_of(Self self) {
    py::object owner = self.world();
    if (!owner.is_none()) {
        WorldObject& object = *value_in<WorldObject>(owner);
        if (const Access access(object, Access::read); object.holds(self)) {
            return owner;
        }
    }
    return py::none();
}

template <auto Get, auto Change>
void bind_vector(const Class& type, const char* name, const char* doc) {
    attribute(
        type, name, [](Self self) { return (entity_of(self).*Get)(); },
        [](Self self, py::handle value, const char*) {
            const Vec2 vector = to_vector(value);
            in_world(self, Access::write, [&](World& world, Body body) {
                world.set(body, (world.entity(body).*Change)(vector));
            });
        },
        doc);
}

const auto set_option = [](Self self, py::handle value, const char* name) {
    change_settings(*value_in<WorldObject>(living_world(self)), self,
                    [&](Settings& settings) { settings.read(name, value); });
};

template <auto Member>
void bind_option(const Class& type, const char* name, const char* doc) {
    attribute(type, name, [](Self self) { return options_of(self).*Member; }, set_option, doc);
}

void bind_options(const Class& type) {
    attribute(
        type, "type", [](Self self) { return name_of(options_of(self).type); }, set_option,
        "'static', 'kinematic' or 'dynamic'.");
    bind_option<&BodyOptions::layer>(type, "layer", "The layers that it is on, as bits.");
    bind_option<&BodyOptions::mask>(type, "mask", "The layers that it meets, as bits.");
    bind_option<&BodyOptions::sensor>(type, "sensor",
                                      "Whether it reports contacts and blocks nothing.");
    bind_option<&BodyOptions::one_way>(
        type, "one_way", "A vector towards the only side from which it blocks, or None.");
    bind_option<&BodyOptions::mass>(type, "mass", "Counts if the body is dynamic.");
    bind_option<&BodyOptions::elasticity>(type, "elasticity",
                                          "From 0 to 1. Those of two bodies multiply.");
    bind_option<&BodyOptions::friction>(type, "friction", "The larger of two bodies' counts.");
}

// A collision from its attributes. With an index or a body it is of the class that has one.
py::object rebuilt_collision(double time, double depth, const Vec2& normal, const Vec2& point,
                             const Vec2& velocity_a, const Vec2& velocity_b,
                             const Vec2& spin_velocity, py::handle axis,
                             std::optional<std::size_t> index, const py::object& body) {
    const Collision hit{time,       depth,      normal,        point,
                        velocity_a, velocity_b, spin_velocity, to_enum<Axis>(axis)};
    if (!body.is_none()) {
        return py::cast(HitObject{hit, body});
    }
    return index ? py::cast(IndexedCollision{hit, *index}) : py::cast(hit);
}

}  // namespace

void bind_body(py::module_& module) {
    Class type(module, "Body", collectable<BodyObject>(),
               "A body of a world, made by World.add. Assign to an attribute to change it.\n\n"
               "Once it is removed, all but `data` and `world` raise ValueError.");
    attribute(
        type, "data", [](Self self) { return self.data; },
        [](BodyObject& self, py::handle data, const char*) {
            self.data = py::reinterpret_borrow<py::object>(data);
        },
        "Any object of yours.");
    attribute(
        type, "world", [](Self self) { return world_of(self); },
        "The world that it is in, or None if it has been removed or the world is gone.");
    attribute(
        type, "entity", [](Self self) { return entity_of(self); },
        [](Self self, py::handle value, const char*) {
            const auto* entity = value_if<Entity>(value);
            if (entity == nullptr) {
                throw py::type_error("entity must be an Entity, but is " + shown(value));
            }
            in_world(self, Access::write,
                     [&](World& world, Body body) { world.set(body, *entity); });
        },
        "Its shape, place and motion. Assigning sweeps nothing.");
    bind_vector<&Entity::position, &Entity::at>(type, "position",
                                                "Its entity's position. Assigning sweeps nothing.");
    bind_vector<&Entity::velocity, &Entity::moving>(type, "velocity", "Its entity's velocity.");
    bind_options(type);
    type.def(
            "__eq__", [](Self self, Self other) { return self.serial == other.serial; },
            py::is_operator())
        .def("__hash__", [](Self self) {
            return self.handle.slot + (std::uint64_t{self.handle.generation} << 24U);
        });
    delegate(type, "__repr__", "body_repr");
    delegate(type, "__reduce__", "refuse_pickling");
    delegate(type, "__deepcopy__", "body_deepcopy");

    const py::class_<HitObject, Collision> hit(module, "Hit", collectable<HitObject>(),
                                               "A collision whose b is a body.");
    attribute(
        hit, "body", [](const HitObject& self) { return self.body; }, "The body that was met.");
    module.def("_collision", &rebuilt_collision);
}

}  // namespace collide::python
