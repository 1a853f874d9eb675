package jason.infra.local;

/** As {@link BaseLocalMAS}. It has no {@code main}, since it is conatus that starts a run. */
public class RunLocalMAS extends BaseLocalMAS {
  RunLocalMAS() {}
}
