import java.io.File;
import java.util.Arrays;
import java.util.Vector;
import keel.GraphInterKeel.experiments.AlgorithmXML;
import keel.GraphInterKeel.experiments.Parameters;
import org.jdom.Element;
import org.jdom.input.SAXBuilder;

/** Has KEEL load each node of a menu that runs our jar, and write its config for one fold. */
public class SpecProbe {
    public static void main(String[] arguments) throws Exception {
        File menu = new File(arguments[0]);
        Vector<Vector<String>> files = new Vector<>();
        for (String path : Arrays.asList(arguments[1], arguments[1], arguments[2], arguments[2])) {
            files.add(new Vector<>(Arrays.asList(path)));
        }
        for (Object entry : new SAXBuilder().build(menu).getRootElement().getChildren()) {
            AlgorithmXML node = new AlgorithmXML((Element) entry);
            File spec = new File(menu.getParent(), "methods/" + node.name + ".xml");
            Parameters parameters = new Parameters("file:" + spec.getAbsolutePath(), false);
            parameters.addSeed("12345678");
            new File(node.name).mkdir();
            parameters.writeScripts(node.name, "config", node.name, "iris", files, "result", false, 0, 10, 0);
            System.out.println(node.name + " " + node.jarFile + " " + node.m_bInputMissing);
        }
    }
}
