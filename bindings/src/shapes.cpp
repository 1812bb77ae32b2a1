// Entity and the functions that make one.
#include "objects.hpp"

namespace collide::python {
namespace {

using OptionalVec2 = std::optional<Vec2>;

// Pairs, or a flat x, y list.
std::vector<double> coordinates_of(py::handle points) {
    // One more than the limit may close the outline, and one more again is too many.
    const std::size_t too_many = 2 * (max_vertices + 2);
    std::vector<double> coordinates;
    bool flat = false;
    for (const py::handle item : py::iter(points)) {
        if (coordinates.empty()) {
            flat = PySequence_Check(item.ptr()) == 0 && Py_TYPE(item.ptr())->tp_iter == nullptr;
        }
        if (flat) {
            coordinates.push_back(to_number(item, "a coordinate"));
        } else {
            const Vec2 corner = to_vector(item);
            coordinates.insert(coordinates.end(), {corner.x(), corner.y()});
        }
        if (coordinates.size() == too_many) {
            throw py::value_error("a polygon may have at most " + std::to_string(max_vertices) +
                                  " points");
        }
    }
    return coordinates;
}

Entity polygon_of(const Vec2& position, py::handle points, double angle) {
    return polygon(position, coordinates_of(points), angle);
}

Entity spun(const Entity& entity, double rate, const OptionalVec2& pivot) {
    return pivot ? entity.spinning(rate, *pivot) : entity.spinning(rate);
}

// Every constructor also takes the motion, by keyword.
template <class... Shape, class... Names>
void constructor(py::module_& module, const char* name, Entity (*make)(Shape...), const char* doc,
                 const Names&... names) {
    module.def(
        name,
        [make](Shape... shape, const OptionalVec2& velocity, const OptionalVec2& acceleration,
               double spin, const OptionalVec2& pivot) {
            Entity entity = make(shape...);
            entity = velocity ? entity.moving(*velocity) : entity;
            entity = acceleration ? entity.accelerating(*acceleration) : entity;
            return spin != 0 || pivot ? spun(entity, spin, pivot) : entity;
        },
        names..., py::kw_only(), "velocity"_a = py::none(), "acceleration"_a = py::none(),
        "spin"_a = 0.0, "pivot"_a = py::none(), doc);
}

void bind_attributes(const py::class_<Entity>& type) {
    using Self = const Entity&;
    attribute(
        type, "kind", [](Self self) { return name_of(self.kind()); },
        "'point', 'circle', 'rect', 'segment', 'capsule' or 'polygon'.");
    attribute(
        type, "position", [](Self self) { return self.position(); },
        "A circle's centre, a rect's given corner, a first end or a polygon's origin.");
    attribute(
        type, "size", [](Self self) { return self.size(); },
        "A rect's width and height as given; zero for other kinds.");
    attribute(
        type, "end", [](Self self) { return self.end(); },
        "The second end of a segment or capsule; the position for other kinds.");
    attribute(
        type, "radius", [](Self self) { return self.radius(); },
        "How far the shape reaches beyond its vertices.");
    attribute(
        type, "angle", [](Self self) { return self.angle(); },
        "How far a polygon is turned about its position, in radians.");
    attribute(type, "velocity", [](Self self) { return self.velocity(); }, "Per unit of time.");
    attribute(
        type, "acceleration", [](Self self) { return self.acceleration(); },
        "Constant throughout a sweep.");
    attribute(
        type, "spin", [](Self self) { return self.spin(); },
        "Radians per unit of time, from +x towards +y.");
    attribute(
        type, "pivot", [](Self self) { return self.pivot(); },
        "What it spins about: the pivot given, or else its centre (a polygon's position).");
    attribute(
        type, "has_pivot", [](Self self) { return self.has_pivot(); },
        "Whether the pivot was given.");
    attribute(
        type, "points", [](Self self) { return self.points(); },
        "A polygon's corners as offsets from its position, before turning.");
    attribute(
        type, "vertices", [](Self self) { return self.vertices(); },
        "The corners where they now are.");
    attribute(
        type, "bounds",
        [](Self self) {
            const Bounds bounds = self.bounds();
            return record(records.bounds, bounds.low, bounds.high);
        },
        "The least upright box around it.");
}

}  // namespace

void bind_shapes(py::module_& module) {
    py::class_<Entity> type(module, "Entity",
                            "A shape, where it is and how it moves. An immutable value.\n\n"
                            "Make one with point, circle, rect, segment, capsule, box or polygon.");
    bind_attributes(type);
    type.def("at", &Entity::at, "position"_a,
             "A copy at another position. The second end and the pivot go along.")
        .def("moving", &Entity::moving, "velocity"_a, "A copy with this velocity.")
        .def("accelerating", &Entity::accelerating, "acceleration"_a,
             "A copy with this constant acceleration.")
        .def("spinning", &spun, "rate"_a, "pivot"_a = py::none(),
             "A copy that turns by `rate` radians per unit of time about its pivot.")
        .def("turned", &Entity::turned, "angle"_a,
             "A copy turned about its pivot. A rect becomes a polygon.")
        .def("rounded", &Entity::rounded, "radius"_a,
             "A copy with this radius: a point becomes a circle, and a segment a capsule.")
        .def(
            "inset",
            [](const Entity& self, double dx, std::optional<double> dy) {
                return self.inset(dx, dy.value_or(dx));
            },
            "dx"_a, "dy"_a = py::none(),
            "A copy with its sides moved in (dy defaults to dx), or None if nothing is left.")
        .def("advanced", &Entity::advanced, "time"_a, "The entity as it is `time` later.");
    delegate(type, "__repr__", "entity_repr");
    delegate(type, "__reduce__", "entity_reduce");
    delegate(type, "__eq__", "entity_eq");
    delegate(type, "__hash__", "entity_hash");

    constructor(module, "point", &point, "A point.", "position"_a);
    constructor(module, "circle", &circle, "A circle.", "centre"_a, "radius"_a);
    constructor(module, "rect", &rect,
                "An upright rectangle from `corner` to `corner + size`, which may be negative.",
                "corner"_a, "size"_a);
    constructor(module, "segment", &segment, "A line segment.", "start"_a, "end"_a);
    constructor(module, "capsule", &capsule, "A segment grown by `radius`.", "start"_a, "end"_a,
                "radius"_a);
    constructor(module, "box", &box,
                "A polygon of overall `size` about `centre`, turned, its corners cut round.",
                "centre"_a, "size"_a, "angle"_a = 0.0, "corner_radius"_a = 0.0);
    constructor(module, "polygon", &polygon_of,
                "A convex or concave polygon of either winding.\n\n"
                "`points` are offsets from `position`, as pairs or a flat x, y list.\n"
                "Raises ValueError, saying where, if the outline crosses itself.",
                "position"_a, "points"_a, "angle"_a = 0.0);
}

}  // namespace collide::python
