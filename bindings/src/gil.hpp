// Letting go of the GIL, and calls that may.
#pragma once

#include <chrono>
#include <thread>

#include "convert.hpp"

namespace collide::python {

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

}  // namespace collide::python
