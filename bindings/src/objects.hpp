// What the module's classes need of the interpreter and pybind11 does not give.
#pragma once

#include <chrono>
#include <thread>

#include "convert.hpp"

namespace collide::python {

void bind_shapes(py::module_& module);
void bind_pair(py::module_& module);
void bind_batch(py::module_& module);
void bind_body(py::module_& module);
void bind_world(py::module_& module);

/// The C++ value in an instance of T's class, or null until its constructor has run.
template <class T>
T* value_in(py::handle object) {
    const auto* instance = reinterpret_cast<py::detail::instance*>(object.ptr());
    const bool ready = instance->simple_layout && instance->simple_holder_constructed;
    return ready ? static_cast<T*>(instance->simple_value_holder[0]) : nullptr;
}

/// Adds a read-only attribute. It is several times as fast to read as a pybind11 property.
template <class Class, class Get>
void attribute(const Class& type, const char* name, Get /*get*/, const char* doc) {
    const getter read = [](PyObject* self, void*) -> PyObject* {
        try {
            const auto value = Get{}(*value_in<typename Class::type>(self));
            if constexpr (std::is_base_of_v<py::object, decltype(value)>) {
                return value.inc_ref().ptr();
            } else {
                return py::cast(value).release().ptr();
            }
        } catch (py::error_already_set& error) {
            error.restore();
            return nullptr;
        } catch (const std::bad_alloc&) {
            return PyErr_NoMemory();
        }
    };
    // Each `Get` is a lambda's own type, so each attribute has a definition of its own.
    static PyGetSetDef definition{name, read, nullptr, doc, nullptr};
    type.attr(name) =
        owned(PyDescr_NewGetSet(reinterpret_cast<PyTypeObject*>(type.ptr()), &definition));
}

/// A class option that shows the garbage collector what `T::traverse` visits.
template <class T>
py::custom_type_setup collectable() {
    return py::custom_type_setup([](PyHeapTypeObject* heap_type) {
        PyTypeObject& type = heap_type->ht_type;
        static const destructor destroy = type.tp_base->tp_dealloc;
        type.tp_flags |= Py_TPFLAGS_HAVE_GC;
        type.tp_traverse = [](PyObject* self, visitproc visit, void* arg) {
            Py_VISIT(Py_TYPE(self));
            const T* value = value_in<T>(self);
            return value ? value->traverse(visit, arg) : 0;
        };
        if constexpr (requires(T value) { value.break_cycle(); }) {
            type.tp_clear = [](PyObject* self) {
                if (T* value = value_in<T>(self)) {
                    value->break_cycle();
                }
                return 0;
            };
        }
        // The trashcan frees a long chain of bodies without recursion.
        static const destructor dealloc = [](PyObject* self) {
            PyObject_GC_UnTrack(self);
            Py_TRASHCAN_BEGIN(self, dealloc);
            destroy(self);
            Py_TRASHCAN_END;
        };
        type.tp_dealloc = dealloc;
    });
}

/// Runs a C API call that may wait for the GIL. At exit Python ends a daemon thread there by
/// unwinding it, which would free objects without the GIL; this parks the thread instead.
template <class Call>
auto or_park(const Call& call) noexcept {
    try {
        return call();
    } catch (...) {
        for (;;) {
            std::this_thread::sleep_for(std::chrono::hours(1));
        }
    }
}

/// Calls a user's function.
inline py::object call(py::handle function, py::handle argument) {
    return owned(or_park([&] { return PyObject_CallOneArg(function.ptr(), argument.ptr()); }));
}

template <class Work>
auto without_gil(const Work& work) {
    const auto retake = [](PyThreadState* state) { or_park([&] { PyEval_RestoreThread(state); }); };
    const std::unique_ptr<PyThreadState, decltype(retake)> released(PyEval_SaveThread());
    return work();
}

/// A method that is a function of _protocols.py.
inline void delegate(py::handle type, const char* method, const char* function) {
    type.attr(method) = py::module_::import("collide._protocols").attr(function);
}

}  // namespace collide::python
