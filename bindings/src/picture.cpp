// Pictures of a world.
#include "world_object.hpp"

namespace collide::python {
namespace {

using Self = WorldObject&;

DrawOptions draw_options(bool velocities, bool contacts, bool normals, py::handle hits) {
    DrawOptions options{.velocities = velocities, .contacts = contacts, .normals = normals};
    for (const py::handle hit : snapshot(hits)) {
        const auto* collision = value_if<Collision>(hit);
        if (collision == nullptr) {
            throw py::type_error("hits must be collisions, but one is " + shown(hit));
        }
        options.hits.push_back(*collision);
    }
    return options;
}

}  // namespace

void bind_pictures(py::class_<WorldObject>& type) {
    type.def(
            "to_svg",
            [](Self self, bool velocities, bool contacts, bool normals, py::handle hits, bool y_up,
               const std::optional<py::function>& label) {
                DrawOptions options = draw_options(velocities, contacts, normals, hits);
                options.y_up = y_up;
                if (label) {
                    options.label = [&](Body body) {
                        const py::object text = call(*label, self.body(body));
                        return text.is_none() ? std::string() : std::string(py::str(text));
                    };
                }
                const Access world(self, Access::read);
                world.freeze();
                return to_svg(self.world, options);
            },
            py::kw_only(), "velocities"_a = false, "contacts"_a = false, "normals"_a = false,
            "hits"_a = py::tuple(), "y_up"_a = false, "label"_a = py::none(),
            "A picture of the hit boxes. `hits` are more contacts to mark, and `label(body)`\n"
            "gives the text to write on a body, or None.")
        .def(
            "strokes",
            [](Self self, bool velocities, bool contacts, bool normals, py::handle hits) {
                const DrawOptions options = draw_options(velocities, contacts, normals, hits);
                const Access world(self, Access::read);
                py::list list;
                for (const Stroke& stroke : strokes(self.world, options)) {
                    list.append(record(records.stroke, stroke.points, stroke.rgba));
                }
                return list;
            },
            py::kw_only(), "velocities"_a = false, "contacts"_a = false, "normals"_a = false,
            "hits"_a = py::tuple(), "The same picture as lines that any renderer can draw.");
    delegate(type, "_repr_svg_", "world_svg");
}

}  // namespace collide::python
