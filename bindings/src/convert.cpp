#include "convert.hpp"

namespace collide::python {

std::string shown(py::handle value) {
    return py::module_::import("reprlib").attr("repr")(value).cast<std::string>();
}

py::object owned(PyObject* result) {
    if (result == nullptr) {
        throw py::error_already_set();
    }
    return py::reinterpret_steal<py::object>(result);
}

py::tuple snapshot(py::handle items) { return owned(PySequence_Tuple(items.ptr())); }

double to_number(py::handle value, const char* name) {
    if (PyFloat_CheckExact(value.ptr())) {
        return PyFloat_AS_DOUBLE(value.ptr());
    }
    if (PyNumber_Check(value.ptr()) == 0 || PyComplex_Check(value.ptr())) {
        throw py::type_error(std::string(name) + " must be a real number, but is " + shown(value));
    }
    const double number = PyFloat_AsDouble(value.ptr());
    if (number == -1 && PyErr_Occurred() != nullptr) {
        if (PyErr_ExceptionMatches(PyExc_OverflowError) == 0) {
            throw py::error_already_set();
        }
        PyErr_Clear();
        throw py::value_error(std::string(name) + " is too large for a float");
    }
    return number;
}

Vec2 to_vector(py::handle value) {
    const auto complaint = [&] { return "a vector must be two numbers, but is " + shown(value); };
    PyObject* const object = value.ptr();
    const bool sequence = PySequence_Check(object) != 0;
    const bool ordered = sequence ? !PyUnicode_Check(object) && !PyBytes_Check(object)
                                  : Py_TYPE(object)->tp_iter != nullptr &&
                                        !PyAnySet_Check(object) && !PyDict_Check(object);
    if (!ordered) {
        throw py::type_error(complaint());
    }
    std::array<py::object, 3> parts;  // A third is one too many, and there may be no end of them.
    if (!sequence) {
        const py::iterator items = py::iter(value);
        for (py::object& part : parts) {
            part = py::reinterpret_steal<py::object>(PyIter_Next(items.ptr()));
            if (PyErr_Occurred() != nullptr) {
                throw py::error_already_set();
            }
        }
    } else if (py::len(value) == 2) {
        parts = {owned(PySequence_GetItem(object, 0)), owned(PySequence_GetItem(object, 1))};
    }
    if (!parts[1] || parts[2]) {
        throw py::value_error(complaint());
    }
    return Vec2{to_number(parts[0], "a vector's x"), to_number(parts[1], "a vector's y")};
}

std::uint32_t to_bits(py::handle value, const char* name) {
    const auto complaint = [&] {
        return std::string(name) + " must be a whole number of 32 bits, but is " + shown(value);
    };
    if (PyIndex_Check(value.ptr()) == 0) {
        throw py::type_error(complaint());
    }
    int overflow = 0;
    const auto bits =
        PyLong_AsLongLongAndOverflow(owned(PyNumber_Index(value.ptr())).ptr(), &overflow);
    if (overflow != 0 || bits > all_layers || bits < ~std::int64_t{all_layers}) {
        throw py::value_error(complaint());
    }
    return static_cast<std::uint32_t>(bits);
}

std::size_t index_of_name(py::handle value, std::span<const char* const> names) {
    const auto choices = names.subspan(1);
    const bool is_text = PyUnicode_Check(value.ptr());
    for (std::size_t i = 0; is_text && i < choices.size(); ++i) {
        if (PyUnicode_CompareWithASCIIString(value.ptr(), choices[i]) == 0) {
            return i;
        }
    }
    std::string complaint = std::string(names[0]) + " must be one of ";
    for (const char* choice : choices) {
        complaint.append("'").append(choice).append("', ");
    }
    complaint += "but is " + shown(value);
    PyErr_SetString(is_text ? PyExc_ValueError : PyExc_TypeError, complaint.c_str());
    throw py::error_already_set();
}

}  // namespace collide::python
