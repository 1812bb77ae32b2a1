cmake_minimum_required(VERSION 3.21)
project(collide VERSION 1.0.0 LANGUAGES CXX)

option(COLLIDE_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

add_subdirectory(libcollide)

if(COLLIDE_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
