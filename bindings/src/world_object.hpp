// A world and its bodies as Python owns them.
#pragma once

#include <map>
#include <mutex>

#include "objects.hpp"

namespace collide::python {

/// Each body has one of these, which its world keeps. It refers back weakly, so a world is freed
/// as soon as it is dropped.
struct BodyObject {
    Body handle;
    py::object weak_world;
    py::object data;
    bool has_touched = false;  ///< If so, an `end` event may name it after its removal.

    /// @throws py::value_error if the world is gone.
    [[nodiscard]] py::object world() const;

    int traverse(visitproc visit, void* arg) const {
        Py_VISIT(data.ptr());
        return 0;
    }

    // Every cycle through a world or a hit runs through some body's data.
    void break_cycle() { data = py::none(); }
};

struct HitObject : Collision {
    py::object body;

    int traverse(visitproc visit, void* arg) const {
        Py_VISIT(body.ptr());
        return 0;
    }
};

struct WorldObject {
    World world;
    py::object weak_self;
    std::vector<py::object> by_slot;
    std::map<Body, py::object> departed;  ///< Removed, but the next step may still name them.
    std::recursive_mutex mutex;
    int calls = 0;        ///< Those under way. Any but the first come from a callback.
    bool frozen = false;  ///< A call is under way whose callback must not change the world.

    [[nodiscard]] py::object body(Body handle) const {
        const bool live = handle.slot < by_slot.size() && by_slot[handle.slot] &&
                          value_in<BodyObject>(by_slot[handle.slot])->handle == handle;
        return live ? by_slot[handle.slot] : departed.at(handle);
    }

    int traverse(visitproc visit, void* arg) const {
        for (const py::object& body : by_slot) {
            Py_VISIT(body.ptr());
        }
        for (const auto& [handle, body] : departed) {
            Py_VISIT(body.ptr());
        }
        return 0;
    }
};

/// Holds a world for one call. Python code can run in the middle of any call (a callback, a
/// `__float__`, a finalizer), so other threads wait, and this one is refused what is unsafe.
class Access {
public:
    enum Purpose : std::uint8_t { read, write };

    Access(WorldObject& self, Purpose purpose) : self_(self), lock_(self.mutex, std::try_to_lock) {
        if (!lock_) {
            without_gil([&] { lock_.lock(); });
        }
        was_frozen_ = self.frozen;
        if (purpose == write && was_frozen_) {
            throw std::runtime_error("a world cannot be changed from a response or label function");
        }
        ++self.calls;
    }
    Access(const Access&) = delete;
    Access& operator=(const Access&) = delete;
    ~Access() {
        self_.frozen = was_frozen_;
        --self_.calls;
    }

    /// Refuses changes to the world until this call ends.
    void freeze() const { self_.frozen = true; }

    World* operator->() const { return &self_.world; }

private:
    WorldObject& self_;
    std::unique_lock<std::recursive_mutex> lock_;
    bool was_frozen_ = false;
};

/// Changes `options` by the keywords given. Returns the value of `data`, if it is one of them.
py::object read_options(const py::dict& keywords, BodyOptions& options);

void set_options(WorldObject& self, Body body, const py::dict& keywords);

}  // namespace collide::python

/// pybind11 would hand over raw memory for a world whose `__init__` has not run.
template <>
class pybind11::detail::type_caster<collide::python::WorldObject>
    : public type_caster_base<collide::python::WorldObject> {
public:
    bool load(handle source, bool /*convert*/) {
        if (PyObject_TypeCheck(source.ptr(), typeinfo->type) == 0) {
            return false;
        }
        value = collide::python::value_in<collide::python::WorldObject>(source);
        if (value == nullptr) {
            throw type_error("World.__init__() has not been called");
        }
        return true;
    }
};
