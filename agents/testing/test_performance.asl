// Stands for Jason's include of this name.

// Mean is in nanoseconds on the run's clock. On a test's, only waiting takes time.
@[atomic]
+!check_performance(Goal, Times, Mean)
   <- .nano_time(Start);
      for (.range(_, 1, Times)) { !Goal };
      .nano_time(End);
      Mean = (End - Start) / Times.
