find_package(Python 3.10 QUIET COMPONENTS Interpreter Development.Module)
collide_require(Python_FOUND "Python 3.10 or later, with its headers" python3-dev)
find_package(pybind11 QUIET CONFIG)
collide_require(pybind11_FOUND pybind11 pybind11-dev)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
Python_add_library(collide_python MODULE WITH_SOABI ${sources})
target_link_libraries(collide_python PRIVATE collide::collide pybind11::headers)
target_compile_options(collide_python PRIVATE -Wall -Wextra $<$<CONFIG:Release>:-O2>)
set_target_properties(collide_python PROPERTIES OUTPUT_NAME _core CXX_VISIBILITY_PRESET hidden
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/collide)

# With the Python files beside the module, this build directory can go on PYTHONPATH.
file(GLOB package CONFIGURE_DEPENDS collide/*.py collide/*.pyi collide/py.typed)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/collide)
foreach(file IN LISTS package)
    configure_file(${file} ${CMAKE_CURRENT_BINARY_DIR}/collide/ COPYONLY)
endforeach()

target_compile_definitions(collide_python PRIVATE COLLIDE_VERSION="${PROJECT_VERSION}")

if(SKBUILD)
    install(TARGETS collide_python DESTINATION collide)
endif()
