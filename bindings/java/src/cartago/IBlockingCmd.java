package cartago;

/** Work that an operation waits for, while other operations run. */
public interface IBlockingCmd {
  void exec();
}
