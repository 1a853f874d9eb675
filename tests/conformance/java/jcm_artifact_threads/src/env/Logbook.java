import cartago.*;

public class Logbook extends Artifact {
    private int lines;

    void init(int first) {
        lines = first;
        defineObsProperty("open");
    }

    @LINK
    void write(String line, OpFeedbackParam<Integer> number) {
        if (line.isEmpty()) failed("empty");
        await_time(10);
        number.set(++lines);
    }
}
