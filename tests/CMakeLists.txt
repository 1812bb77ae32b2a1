find_package(Catch2 QUIET)
collide_require(Catch2_FOUND "Catch2 for its tests" catch2
                "Or leave them out with -DCOLLIDE_BUILD_TESTS=OFF.")

add_library(test_main OBJECT support/main.cpp)
target_include_directories(test_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_main PUBLIC Catch2::Catch2)
target_compile_features(test_main PUBLIC cxx_std_20)
target_compile_options(test_main PUBLIC -O1 -ffp-contract=off -Wall -Wextra)

# One program a folder.
foreach(suite pair reference world step)
    file(GLOB sources CONFIGURE_DEPENDS ${suite}/*.cpp)
    if(sources)
        add_executable(${suite}_tests ${sources})
        target_link_libraries(${suite}_tests PRIVATE test_main collide::collide)
        add_test(NAME ${suite} COMMAND ${suite}_tests)
    endif()
endforeach()
