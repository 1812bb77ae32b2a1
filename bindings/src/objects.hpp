// What the module's classes need of the interpreter and pybind11 does not give.
#pragma once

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

template <class T>
PyTypeObject* class_of() {
    static PyTypeObject* const type = py::detail::get_type_info(typeid(T), true)->type;
    return type;
}

/// The value in `object`, or null if that is not of T's class.
template <class T>
T* value_if(py::handle object) {
    return PyObject_TypeCheck(object.ptr(), class_of<T>()) != 0 ? value_in<T>(object) : nullptr;
}

/// Passes one of our classes by value. pybind11's own caster looks up the type and records the
/// instance in hash tables, which costs more than most of our calls, and it would hand over raw
/// memory for a world whose `__init__` has not run.
template <class T>
class Caster {
public:
    static constexpr auto name = py::detail::const_name<T>();

    template <class Wanted>
    using cast_op_type = py::detail::cast_op_type<Wanted>;

    bool load(py::handle source, bool /*convert*/) {
        value_ = value_if<T>(source);
        if (value_ == nullptr && PyObject_TypeCheck(source.ptr(), class_of<T>()) != 0) {
            throw py::type_error("World.__init__() has not been called");
        }
        return value_ != nullptr;
    }

    operator T*() const { return value_; }
    operator T&() const { return *value_; }

    template <class Value>
    static py::handle cast(Value&& value, py::return_value_policy /*policy*/,
                           py::handle /*parent*/) {
        auto holder = std::make_unique<T>(std::forward<Value>(value));
        PyObject* object = py::detail::make_new_instance(class_of<T>());
        auto place = reinterpret_cast<py::detail::instance*>(object)->get_value_and_holder();
        place.value_ptr() = holder.get();
        std::construct_at(&place.holder<std::unique_ptr<T>>(), std::move(holder));
        place.set_holder_constructed();
        return object;
    }

private:
    T* value_ = nullptr;
};

/// Runs `work` for the C API. If it throws, this sets Python's error and returns `failure`.
template <class Result, class Work>
Result or_error(Result failure, const Work& work) {
    try {
        return work();
    } catch (const std::exception&) {
        py::detail::translate_exception(std::current_exception());
        return failure;
    }
}

/// Adds an attribute, several times as fast as a pybind11 property. It is read by `Get(self)`, and
/// assigned by `Set(self, value, name)` unless that is null.
template <class Class, class Get, class Set>
void attribute(const Class& type, const char* name, Get /*get*/, Set /*set*/, const char* doc) {
    using T = typename Class::type;
    // Each `Get` is a lambda's own type, so each attribute has a definition of its own.
    static PyGetSetDef definition{name, nullptr, nullptr, doc, nullptr};
    definition.get = [](PyObject* self, void*) {
        return or_error<PyObject*>(nullptr, [&] {
            const auto value = Get{}(*value_in<T>(self));
            return py::detail::make_caster<decltype(value)>::cast(value, {}, {}).ptr();
        });
    };
    if constexpr (!std::is_null_pointer_v<Set>) {
        definition.set = [](PyObject* self, PyObject* value, void*) {
            return or_error(-1, [&] {
                if (value == nullptr) {
                    throw py::attribute_error(std::string(definition.name) + " cannot be deleted");
                }
                Set{}(*value_in<T>(self), value, definition.name);
                return 0;
            });
        };
    }
    type.attr(name) = owned(PyDescr_NewGetSet(class_of<T>(), &definition));
}

template <class Class, class Get>
void attribute(const Class& type, const char* name, Get get, const char* doc) {
    attribute(type, name, get, nullptr, doc);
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

/// A method that is a function of _protocols.py.
inline void delegate(py::handle type, const char* method, const char* function) {
    type.attr(method) = py::module_::import("collide._protocols").attr(function);
}

}  // namespace collide::python

namespace pybind11::detail {

template <>
class type_caster<collide::Entity> : public collide::python::Caster<collide::Entity> {};
template <>
class type_caster<collide::Collision> : public collide::python::Caster<collide::Collision> {};
template <>
class type_caster<collide::IndexedCollision>
    : public collide::python::Caster<collide::IndexedCollision> {};

}  // namespace pybind11::detail
