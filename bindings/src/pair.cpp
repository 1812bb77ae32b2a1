// Questions about two shapes, and the hit that a sweep gives.
#include "objects.hpp"

namespace collide::python {
namespace {

Material to_material(py::handle value) {
    if (!PyTuple_Check(value.ptr()) || PyTuple_GET_SIZE(value.ptr()) != 3) {
        throw py::type_error("expected a Material, but got " + shown(value));
    }
    const auto fields = py::reinterpret_borrow<py::tuple>(value);
    return {to_number(fields[0], "mass"), to_number(fields[1], "elasticity"),
            to_number(fields[2], "friction")};
}

void bind_collision(py::module_& module) {
    using Self = const Collision&;
    py::class_<Collision> type(module, "Collision", "The first contact of two shapes, a and b.");
    attribute(type, "time", [](Self self) { return self.time; }, "From the start of the sweep.");
    attribute(
        type, "normal", [](Self self) { return self.normal; }, "Of unit length, from b towards a.");
    attribute(
        type, "point", [](Self self) { return self.point; },
        "Where they touch: the middle of the shared stretch if two flats meet.");
    attribute(
        type, "depth", [](Self self) { return self.depth; },
        "Above zero only if they overlap at the start.");
    attribute(
        type, "axis", [](Self self) { return name_of(self.axis); },
        "The normal's direction: 'x', 'y' or 'oblique'.");
    attribute(
        type, "velocity_a", [](Self self) { return self.velocity_a; }, "At the moment of the hit.");
    attribute(
        type, "velocity_b", [](Self self) { return self.velocity_b; }, "At the moment of the hit.");
    attribute(
        type, "spin_velocity", [](Self self) { return self.spin_velocity; },
        "What spin adds to the velocity of a's surface against b's.");
    type.def("bounce_vector", &Collision::bounce_vector, "elasticity"_a = 1.0,
             "The velocity of a after the hit, if b has infinite mass.")
        .def(
            "bounce",
            [](Self self, py::handle a, py::handle b) {
                const Rebound rebound = self.bounce(to_material(a), to_material(b));
                return record(records.rebound, rebound.a, rebound.b);
            },
            "a"_a, "b"_a,
            "Both velocities after the hit, given each shape's Material.\n\n"
            "The elasticities multiply and the larger friction counts.")
        .def(
            "inverted", [](Self self) { return self.inverted(); },
            "The same hit with a and b exchanged.");
    delegate(type, "__repr__", "collision_repr");
    delegate(type, "__reduce__", "collision_reduce");
}

}  // namespace

void bind_pair(py::module_& module) {
    bind_collision(module);
    module.def("dynamic_collision", &dynamic_collision, "a"_a, "b"_a, "interval"_a = 1.0,
               "The first collision of two moving shapes within `interval`, or None.\n\n"
               "Grazing, sliding along and parting are misses. Shapes that already overlap\n"
               "collide at time 0. The interval may be infinite unless a shape spins.");
    module.def("intersection", &intersection, "a"_a, "b"_a,
               "Whether they overlap. Touching is not overlapping.");
    module.def("touching", &touching, "a"_a, "b"_a, "Whether they overlap or touch.");
    module.def("distance", &distance, "a"_a, "b"_a,
               "The gap between them, or minus the shortest way out if they overlap.");
    module.def(
        "separation",
        [](const Entity& a, const Entity& b) {
            const Separation gap = separation(a, b);
            return record(records.separation, gap.distance, gap.normal, gap.point_a, gap.point_b);
        },
        "a"_a, "b"_a, "The distance, with its direction and the closest points.");
}

}  // namespace collide::python
