// The whole library.
#pragma once

#include <collide/batch.hpp>
#include <collide/collision.hpp>
#include <collide/entity.hpp>
#include <collide/pair.hpp>
#include <collide/svg.hpp>
#include <collide/world.hpp>
