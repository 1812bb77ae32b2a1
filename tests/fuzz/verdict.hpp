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

inline void require_contact_rules(const reference::Case& sweep) {
    reference::Report report;
    judge(sweep, report);
    require(report.broken.empty(), "the contact rules", report.faults());
}
