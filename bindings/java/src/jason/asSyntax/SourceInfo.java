package jason.asSyntax;

import java.io.Serializable;

/** A place in a source file. */
public class SourceInfo implements Serializable {
  private final String file;
  private final int firstLine;
  private final int lastLine;

  public SourceInfo(String file, int line) {
    this(file, line, line);
  }

  public SourceInfo(String file, int firstLine, int lastLine) {
    this.file = file;
    this.firstLine = firstLine;
    this.lastLine = lastLine;
  }

  public String getSrcFile() {
    return file;
  }

  public int getSrcLine() {
    return firstLine;
  }

  public int getBeginSrcLine() {
    return firstLine;
  }

  public int getEndSrcLine() {
    return lastLine;
  }

  @Override
  public String toString() {
    return file + ":" + firstLine;
  }
}
