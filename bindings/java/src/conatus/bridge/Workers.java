package conatus.bridge;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Threads for actions. If no code of the project can wait, an action runs at once instead. */
public final class Workers extends ThreadPoolExecutor {
  /** One of these threads. */
  static final class Worker extends Thread {
    Worker(Runnable work) {
      super(work, "action");
      setDaemon(true);
    }
  }

  private int unfinished;

  private Workers(int kept, int most, BlockingQueue<Runnable> queue) {
    super(kept, most, 5, TimeUnit.SECONDS, queue, Worker::new, new DiscardPolicy());
    allowCoreThreadTimeOut(true);
  }

  public static Workers limited(int threads) {
    return new Workers(threads, threads, new LinkedBlockingQueue<>());
  }

  public static Workers unlimited() {
    return new Workers(0, Integer.MAX_VALUE, new SynchronousQueue<>());
  }

  @Override
  public void execute(Runnable work) {
    if (isShutdown()) {
      return;
    }
    if (!Engine.manifest().mayWait() && Engine.isCalling() && getCorePoolSize() > 0) {
      work.run();
      return;
    }
    synchronized (this) {
      if (++unfinished <= getMaximumPoolSize()) {
        Activity.expectWorker();
      }
    }
    super.execute(work);
  }

  @Override
  protected void beforeExecute(Thread thread, Runnable work) {
    Activity.beginWork();
  }

  @Override
  protected void afterExecute(Runnable work, Throwable thrown) {
    Perception.endRefill();
    synchronized (this) {
      if (unfinished-- > getMaximumPoolSize()) {
        Activity.expectWorker();
      }
    }
    Activity.endWork();
  }
}
