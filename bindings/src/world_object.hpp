// A world and its bodies as Python owns them.
#pragma once

#include <map>
#include <mutex>

#include "gil.hpp"
#include "objects.hpp"

namespace collide::python {

/// Each body has one of these, which its world keeps. It refers back weakly, so a world is freed
/// as soon as it is dropped.
struct BodyObject {
    Body handle;
    /// Shared only with its copies. A handle is not enough: after a rollback, or in two copies that
    /// have gone their own ways, different bodies get the same one.
    std::uint64_t serial = 0;
    py::object weak_world;
    py::object data;
    bool has_touched = false;  ///< If so, an `end` event may name it after its removal.

    /// None if the world is gone.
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

    [[nodiscard]] bool holds(const BodyObject& body) const {
        return world.contains(body.handle) &&
               value_in<BodyObject>(by_slot[body.handle.slot])->serial == body.serial;
    }

    /// @throws py::value_error if the body is not here.
    [[nodiscard]] Body handle_of(const BodyObject& body) const {
        if (!holds(body)) {
            std::ignore = world.options(body.handle);  // It knows the reason, if the handle is bad.
            throw py::value_error(
                "the body was rolled back, or added to another copy of the world");
        }
        return body.handle;
    }

    [[nodiscard]] py::object body(Body handle) const {
        return world.contains(handle) ? by_slot[handle.slot] : departed.at(handle);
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

/// A body's options and data, on their way in. `data` is null until it is given.
struct Settings {
    BodyOptions options;
    py::object data;

    void read(std::string_view name, py::handle value);
    void read(const py::dict& keywords);
};

/// Changes a body's settings by `change(Settings&)`, wholly or not at all.
template <class Change>
void change_settings(WorldObject& self, const BodyObject& body, const Change& change) {
    const Access world(self, Access::write);
    Settings settings{world->options(self.handle_of(body)), {}};
    change(settings);
    world->set_options(body.handle, settings.options);
    if (settings.data) {
        std::swap(value_in<BodyObject>(self.body(body.handle))->data, settings.data);
    }
}

void bind_pictures(py::class_<WorldObject>& type);

}  // namespace collide::python

namespace pybind11::detail {

template <>
class type_caster<collide::python::BodyObject>
    : public collide::python::Caster<collide::python::BodyObject> {};
template <>
class type_caster<collide::python::HitObject>
    : public collide::python::Caster<collide::python::HitObject> {};
template <>
class type_caster<collide::python::WorldObject>
    : public collide::python::Caster<collide::python::WorldObject> {};

}  // namespace pybind11::detail
