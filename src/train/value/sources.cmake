target_sources(longbar_train PRIVATE value/learner.cpp value/self_play.cpp value/trainer.cpp)
