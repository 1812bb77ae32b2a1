#include "step/simulation.hpp"

namespace collide::detail {

class Stepper {};

Simulation::Simulation() = default;
Simulation::Simulation(const Simulation&) {}
Simulation::~Simulation() = default;

void Simulation::copied(WorldState&) {}
void Simulation::added(WorldState&, std::uint32_t) {}
void Simulation::entity_changed(WorldState&, std::uint32_t) {}
void Simulation::options_changed(WorldState&, std::uint32_t) {}
void Simulation::gravity_changed(WorldState&) {}
void Simulation::removing(WorldState&, std::uint32_t) {}
Fields Simulation::fields_now(const WorldState&, std::uint32_t) const { return {}; }
std::vector<std::uint32_t> Simulation::movers_near(Xy, Xy, double) const { return {}; }

}  // namespace collide::detail
