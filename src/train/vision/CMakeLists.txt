# Apart from the other trainers, since the program does not need the drawings that it learns from.
longbar_library(train_vision SOURCES samples.cpp vision_trainer.cpp LINKS longbar_footage longbar_train)
set_target_properties(longbar_train_vision PROPERTIES EXCLUDE_FROM_ALL ON)
