find_package(Catch2 QUIET)
collide_require(Catch2_FOUND "Catch2 for its tests" catch2
                "Or leave them out with -DCOLLIDE_BUILD_TESTS=OFF.")
find_package(Threads REQUIRED)

add_library(test_main OBJECT support/main.cpp)
target_include_directories(test_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_main PUBLIC Catch2::Catch2)
target_compile_features(test_main PUBLIC cxx_std_20)
target_compile_options(test_main PUBLIC -O1 -ffp-contract=off -Wall -Wextra)

function(add_test_program name)
    add_executable(${name}_tests ${ARGN})
    target_link_libraries(${name}_tests PRIVATE test_main collide::collide Threads::Threads)
    set_target_properties(${name}_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# One program a folder.
foreach(suite pair reference world step)
    file(GLOB sources CONFIGURE_DEPENDS ${suite}/*.cpp)
    add_test_program(${suite} ${sources})
    add_test(NAME ${suite} COMMAND ${suite}_tests)
endforeach()

# CI builds these two files in several more ways, and has no need of the rest of their suites.
add_test_program(hash EXCLUDE_FROM_ALL step/hash_test.cpp)
add_test_program(threads EXCLUDE_FROM_ALL world/threads_test.cpp)
