// The payload of a Separation.
#pragma once

#include "objects.hpp"

namespace binding {

struct SeparationData {
    static constexpr const char* description = "a separation";

    collide::Separation separation;
    SV* body = nullptr;

    template <class Visit>
    void each_reference(const Visit& visit) {
        visit(body);
    }
};

inline SV* new_separation(pTHX_ const collide::Separation& separation, SV* body = nullptr) {
    return new_object(aTHX_ stash_of(aTHX_ Class::separation), SeparationData{separation, body});
}

}  // namespace binding
