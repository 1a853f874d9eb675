import cartago.*;

@ARTIFACT_INFO(outports = {@OUTPORT(name = "log")})
public class Lamp extends Artifact {
    private boolean isLit;

    void init() {
        defineObsProperty("flashes", 0);
    }

    @OPERATION
    void flash(int times) {
        new Thread(() -> {
            for (int i = 1; i <= times; i++) {
                try { Thread.sleep(20); } catch (InterruptedException e) { return; }
                beginExtSession();
                updateObsProperty("flashes", i);
                isLit = i == times;
                endExtSession();
            }
        }).start();
    }

    @OPERATION(guard = "lit")
    void look(OpFeedbackParam<Integer> seen) {
        seen.set(getObsProperty("flashes").intValue());
    }

    @GUARD
    boolean lit(OpFeedbackParam<Integer> seen) {
        return isLit;
    }

    @OPERATION
    void warm_up(OpFeedbackParam<String> state) {
        await(() -> {
            try { Thread.sleep(30); } catch (InterruptedException e) { return; }
            state.set("warm");
        });
    }

    @OPERATION
    void report(String line, OpFeedbackParam<String> outcome) {
        OpFeedbackParam<Integer> number = new OpFeedbackParam<>();
        try {
            execLinkedOp("log", "write", line, number);
            outcome.set("line " + number.get());
        } catch (OperationException e) {
            outcome.set("not written");
        }
    }

    @OPERATION
    void open_log(OpFeedbackParam<ArtifactId> log) throws OperationException {
        log.set(makeArtifact("log", "Logbook", new ArtifactConfig(4)));
    }

    @OPERATION
    void close_log() throws OperationException {
        dispose(lookupArtifact("log"));
    }
}
