// Values on their way between Python and the library.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <array>
#include <collide/collide.hpp>
#include <cstdint>
#include <string>

namespace collide::python {

namespace py = pybind11;
using namespace pybind11::literals;

/// The repr of a value for an error message, cut short if it is long.
std::string shown(py::handle value);

/// Takes over the new reference that a C API call returned, or throws the call's error.
py::object owned(PyObject* result);

/// A tuple of the items of any iterable, which code that runs later cannot change.
py::tuple snapshot(py::handle items);

double to_number(py::handle value, const char* name);
Vec2 to_vector(py::handle value);

/// A layer or mask. A negative one counts as in two's complement, so that `~2` works.
std::uint32_t to_bits(py::handle value, const char* name);

/// The named tuples of _records.py.
struct Records {
    py::handle batch_hits, bounds, event, indexed_hits, moved, nearest, rebound, separation, stroke;
};
inline Records records;

/// One of those, made without running its constructor, which is in Python.
template <class... Fields>
py::object record(py::handle type, const Fields&... fields) {
    const py::tuple arguments = py::make_tuple(py::make_tuple(fields...));
    return owned(
        PyTuple_Type.tp_new(reinterpret_cast<PyTypeObject*>(type.ptr()), arguments.ptr(), nullptr));
}

/// An enum's values are strings in Python: the name of the enum, then those of its values.
constexpr auto names_of(Axis) { return std::array{"axis", "x", "y", "oblique"}; }
constexpr auto names_of(BodyType) { return std::array{"type", "static", "kinematic", "dynamic"}; }
constexpr auto names_of(EventType) { return std::array{"type", "begin", "end", "crush"}; }
constexpr auto names_of(Kind) {
    return std::array{"kind", "circle", "point", "rect", "segment", "capsule", "polygon"};
}
constexpr auto names_of(Response) {
    return std::array{"response", "slide", "bounce", "touch", "cross", "ignore"};
}

std::size_t index_of_name(py::handle value, std::span<const char* const> names);

template <class Enum>
Enum to_enum(py::handle value) {
    return static_cast<Enum>(index_of_name(value, names_of(Enum{})));
}

template <class Enum>
const char* name_of(Enum value) {
    return names_of(value).at(static_cast<std::size_t>(value) + 1);
}

}  // namespace collide::python

template <>
struct pybind11::detail::type_caster<collide::Vec2> {
    PYBIND11_TYPE_CASTER(collide::Vec2, const_name("Vector"));

    bool load(handle source, bool /*convert*/) {
        value = collide::python::to_vector(source);
        return true;
    }

    static handle cast(const collide::Vec2& vector, return_value_policy, handle) {
        return make_tuple(vector.x(), vector.y()).release();
    }
};
