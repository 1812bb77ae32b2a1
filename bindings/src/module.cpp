// The module collide._core.
#include "objects.hpp"

namespace collide::python {
namespace {

void load_records() {
    const auto module = py::module_::import("collide._records");
    const auto load = [&](const char* name) { return py::object(module.attr(name)).release(); };
    records = {load("BatchHits"),   load("Bounds"),     load("Event"),
               load("IndexedHits"), load("Moved"),      load("Nearest"),
               load("Rebound"),     load("Separation"), load("Stroke")};
}

// Only the library makes instances of these classes. Python would otherwise reach memory that holds
// no such value, by `Entity.__new__(Entity)`, a subclass or an assignment to `__class__`.
void seal(const py::module_& module) {
    for (const char* name : {"Entity", "Collision", "IndexedCollision", "Hit", "Body", "World"}) {
        auto* type = reinterpret_cast<PyTypeObject*>(module.attr(name).ptr());
        type->tp_flags |= Py_TPFLAGS_IMMUTABLETYPE;
        if (std::string_view(name) != "World") {
            type->tp_new = nullptr;
            type->tp_flags &= ~Py_TPFLAGS_BASETYPE;
        }
    }
}

}  // namespace
}  // namespace collide::python

PYBIND11_MODULE(_core, module) {
    using namespace collide::python;
    load_records();

    // Classes take their module's name, and users know them as collide.Entity and so on.
    const py::object own_name = module.attr("__name__");
    module.attr("__name__") = "collide";
    bind_shapes(module);
    bind_pair(module);
    bind_batch(module);
    bind_body(module);
    bind_world(module);
    module.attr("__name__") = own_name;
    seal(module);

    module.attr("__version__") = COLLIDE_VERSION;
    module.attr("ALL_LAYERS") = collide::all_layers;
    module.attr("MAX_MAGNITUDE") = collide::max_magnitude;
    module.attr("MAX_SWEEP_ANGLE") = collide::max_sweep_angle;
    module.attr("MAX_VERTICES") = collide::max_vertices;
}
