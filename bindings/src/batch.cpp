// Batch sweeps, from and to NumPy arrays.
#include <pybind11/numpy.h>

#include "gil.hpp"
#include "objects.hpp"

namespace collide::python {
namespace {

using Doubles = py::array_t<double, py::array::c_style | py::array::forcecast |
                                        static_cast<int>(py::detail::npy_api::NPY_ARRAY_ALIGNED_)>;

py::handle batch_type;

Batch one_row(const Entity& shape) {
    const bool boxy =
        shape.kind() == Kind::point || shape.kind() == Kind::circle || shape.kind() == Kind::rect;
    if (!boxy || shape.spin() != 0 || shape.acceleration() != Vec2(0, 0)) {
        throw py::value_error(
            "sweep_pairs takes points, circles and rects in straight motion; "
            "sweep_all takes any mover");
    }
    return {shape.position().x(), shape.position().y(), shape.size().x(),    shape.size().y(),
            shape.radius(),       shape.velocity().x(), shape.velocity().y()};
}

// A Python Batch as the library reads it. Holds the arrays that it points into.
class BatchView {
public:
    explicit BatchView(py::handle source) {
        if (py::isinstance(source, batch_type)) {
            batch_ = {column(source, "x"), column(source, "y"),      column(source, "w"),
                      column(source, "h"), column(source, "radius"), column(source, "xv"),
                      column(source, "yv")};
        } else if (const auto* shape = value_if<Entity>(source)) {
            batch_ = one_row(*shape);
        } else {
            throw py::type_error("expected a Batch or an Entity, but got " + shown(source));
        }
    }

    [[nodiscard]] const Batch& get() const { return batch_; }

private:
    Column column(py::handle source, const char* name) {
        const py::object value = source.attr(name);
        if (PyFloat_Check(value.ptr()) || PyLong_Check(value.ptr())) {
            return to_number(value, name);
        }
        const py::array given(value);
        if (std::string_view("biufO").find(given.dtype().kind()) == std::string_view::npos) {
            throw py::type_error(std::string(name) + " must hold real numbers, but its dtype is " +
                                 std::string(py::str(given.dtype())));
        }
        if (given.ndim() == 0) {
            return to_number(given.attr("item")(), name);
        }
        if (given.ndim() > 1) {
            throw py::value_error(std::string(name) + " must have one dimension, but has " +
                                  std::to_string(given.ndim()));
        }
        // NumPy copies only what is not already a run of aligned doubles.
        const Doubles& values = arrays_.emplace_back(given);
        if (values.size() == 1) {
            return *values.data();
        }
        return std::span(values.data(), static_cast<std::size_t>(values.size()));
    }

    std::vector<Doubles> arrays_;
    Batch batch_;
};

// The library's results, and NumPy arrays that look into them and keep them alive.
template <class Results>
class Shared {
public:
    explicit Shared(Results results)
        : results_(new Results(std::move(results))),
          owner_(results_, [](void* owned) { delete static_cast<Results*>(owned); }) {}

    const Results& operator*() const { return *results_; }

    /// A value a row, `stride` bytes apart.
    template <class Number>
    py::array column(const Number* first, py::ssize_t stride) const {
        return py::array_t<Number>({rows()}, {stride}, first, owner_);
    }

    /// An x and a y a row.
    py::array vectors(const double* x, const double* y, py::ssize_t stride) const {
        return py::array_t<double>({rows(), py::ssize_t{2}},
                                   {stride, (y - x) * py::ssize_t{sizeof(double)}}, x, owner_);
    }

private:
    [[nodiscard]] py::ssize_t rows() const { return static_cast<py::ssize_t>(results_->size()); }

    Results* results_;
    py::capsule owner_;
};

py::object pairs(py::handle a, py::handle b, double interval) {
    const BatchView one(a);
    const BatchView other(b);
    const Shared shared(without_gil([&] { return sweep_pairs(one.get(), other.get(), interval); }));
    const BatchHits& hits = *shared;
    constexpr py::ssize_t stride = sizeof(double);
    return record(records.batch_hits, shared.column(hits.time().data(), stride),
                  shared.vectors(hits.normal_x().data(), hits.normal_y().data(), stride),
                  shared.vectors(hits.point_x().data(), hits.point_y().data(), stride),
                  shared.column(hits.depth().data(), stride));
}

py::object as_arrays(std::vector<IndexedCollision> found) {
    static const IndexedCollision no_hit;
    const Shared shared(std::move(found));
    const IndexedCollision& first = (*shared).empty() ? no_hit : (*shared).front();
    constexpr py::ssize_t stride = sizeof(IndexedCollision);
    return record(records.indexed_hits,
                  shared.column(reinterpret_cast<const py::ssize_t*>(&first.index), stride),
                  shared.column(&first.time, stride),
                  shared.vectors(first.normal.data(), first.normal.data() + 1, stride),
                  shared.vectors(first.point.data(), first.point.data() + 1, stride),
                  shared.column(&first.depth, stride));
}

// Calls `sweep`, without the GIL, on a Batch or on the entities of any iterable.
template <class Sweep>
auto on_targets(py::handle targets, const Sweep& sweep) {
    if (py::isinstance(targets, batch_type)) {
        const BatchView view(targets);
        return without_gil([&] { return sweep(view.get()); });
    }
    const py::tuple items = snapshot(targets);
    std::vector<const Entity*> entities;
    entities.reserve(items.size());
    for (const py::handle item : items) {
        const auto* entity = value_if<Entity>(item);
        if (entity == nullptr) {
            throw py::type_error("targets[" + std::to_string(entities.size()) +
                                 "] must be an Entity, but is " + shown(item));
        }
        entities.push_back(entity);
    }
    return without_gil([&] { return sweep(std::span<const Entity* const>(entities)); });
}

}  // namespace

void bind_batch(py::module_& module) {
    batch_type = py::object(py::module_::import("collide._batch").attr("Batch")).release();

    const py::class_<IndexedCollision, Collision> type(module, "IndexedCollision",
                                                       "A hit on one of many targets.");
    attribute(
        type, "index", [](const IndexedCollision& self) { return self.index; },
        "The target's place among the targets.");

    module.def("sweep_pairs", &pairs, "a"_a, "b"_a, "interval"_a = 1.0,
               "Sweeps each row of `a` against the same row of `b`, and returns BatchHits.\n\n"
               "Each side is a Batch, or one point, circle or rect that serves every row.");
    module.def(
        "sweep_all",
        [](const Entity& mover, py::handle targets, double interval) {
            auto hits = on_targets(
                targets, [&](const auto& shapes) { return sweep_all(mover, shapes, interval); });
            return py::isinstance(targets, batch_type) ? as_arrays(std::move(hits))
                                                       : py::cast(std::move(hits));
        },
        "mover"_a, "targets"_a, "interval"_a = 1.0,
        "Every hit of `mover` on `targets`, earliest first, with ties in the order given.\n\n"
        "A Batch gives IndexedHits, which are arrays. Entities give a list of IndexedCollision.");
    module.def(
        "sweep_first",
        [](const Entity& mover, py::handle targets, double interval) {
            return on_targets(
                targets, [&](const auto& shapes) { return sweep_first(mover, shapes, interval); });
        },
        "mover"_a, "targets"_a, "interval"_a = 1.0,
        "The first of the hits that sweep_all finds, or None.");
}

}  // namespace collide::python
