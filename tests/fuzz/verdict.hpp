// How a fuzz target reports a broken rule.
#pragma once

#include <cstdlib>
#include <iostream>
#include <string>

#include "reference/judge.hpp"

/// Prints the rule with the C++ that shows it, and aborts so that libFuzzer keeps the input.
inline void require(bool holds, const char* rule, const std::string& evidence) {
    if (!holds) {
        std::cerr << "// Broken: " << rule << '\n' << evidence << '\n';
        std::abort();
    }
}

inline void require(const reference::Report& report) {
    require(report.broken.empty(), "the rules below", report.faults());
}
