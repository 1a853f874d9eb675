target_include_directories(${command} SYSTEM PRIVATE ${Boost_INCLUDE_DIRS})
