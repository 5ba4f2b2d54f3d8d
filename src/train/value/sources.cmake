target_sources(longbar_train PRIVATE value/curriculum.cpp value/learner.cpp value/self_play.cpp value/trainer.cpp)
