package dev.lalian.admin.wording;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreeScanner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Collects the English sentences and phrases in the service's string literals. */
final class SourceMessages extends TreeScanner<Void, Void> {
    private static final Path MAIN = Path.of("src/main/java/dev/lalian");

    /** No page shows what the command line says. */
    private static final Path CLIENT = MAIN.resolve("client");

    private static final String HOLE = "{}";

    private static final Pattern FORMAT_SPECIFIER = Pattern.compile("%(\\d\\$)?,?[sd]");
    private static final Pattern BETWEEN_SENTENCES =
            Pattern.compile("(?<=[.?]) |(?<=[a-z]\\.)(?=\\{}$)|(?<=^\\{}) (?=[A-Z][a-z])");
    private static final Pattern WORDS =
            Pattern.compile("(?<![\\w-])[A-Za-z]+[,:;]? (\\{}[,:;]? )?([a-z]{2}|a )|\\} [a-z]{3,}\\.$");
    private static final Pattern SQL_OR_HEADER = Pattern.compile(
            "^attachment;|\\b(SELECT|FROM|WHERE|AND|OR|AS|ON|IS|SET|JOIN|CASE|ORDER BY|INSERT|SAVEPOINT|RELEASE|ROLLBACK)\\b|\\{[a-z][^}]*}|::|(^|[ ,(])_[a-z]");
    private static final Pattern CALLS_FOR_NO_PAGE = Pattern.compile(
            "(?i:log)\\.\\w+|Sql\\.(of|verbatim)|Pattern\\.compile|requireNonNull|.*\\.(contains|startsWith|split|debug)");
    private static final Pattern FAILURES_FOR_THE_LOG = Pattern.compile("\\w*(Exception|Error)|CannotStart");

    private final List<Message> found = new ArrayList<>();
    private final String annotations;
    private String file = "";

    /**
     * A sentence, or as much of one as a single expression holds.
     *
     * @param file its path under dev/lalian
     * @param text with <code>{}</code> for whatever is no literal
     */
    record Message(String file, String text) {
        /** Finds this in a phrase's source, at its start or end if that is where a sentence would have it. */
        Pattern pattern() {
            List<String> pieces = Stream.of(text.split(Pattern.quote(HOLE), -1))
                    .map(Pattern::quote)
                    .toList();
            return Pattern.compile((Character.isUpperCase(text.charAt(0)) ? "^" : "")
                    + String.join(".*", pieces)
                    + (text.endsWith(".") ? "$" : ""));
        }
    }

    private SourceMessages(String annotations) {
        this.annotations = annotations;
    }

    static List<Message> read() throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8);
                Stream<Path> all = Files.walk(MAIN)) {
            List<Path> sources = all.filter(path -> path.toString().endsWith(".java") && !path.startsWith(CLIENT))
                    .toList();
            JavacTask task = (JavacTask)
                    compiler.getTask(null, files, null, null, null, files.getJavaFileObjectsFromPaths(sources));
            Iterable<? extends CompilationUnitTree> units = task.parse();
            SourceMessages messages = new SourceMessages(annotationsOf(units));
            messages.scan(units, null);
            return messages.found;
        }
    }

    private static String annotationsOf(Iterable<? extends CompilationUnitTree> units) {
        StringBuilder all = new StringBuilder();
        new TreeScanner<Void, Void>() {
            @Override
            public Void visitAnnotation(AnnotationTree annotation, Void unused) {
                all.append(annotation).append('\n');
                return null;
            }
        }.scan(units, null);
        return all.toString();
    }

    @Override
    public Void visitCompilationUnit(CompilationUnitTree unit, Void unused) {
        file = MAIN.toUri().relativize(unit.getSourceFile().toUri()).getPath();
        return super.visitCompilationUnit(unit, null);
    }

    @Override
    public Void visitAnnotation(AnnotationTree annotation, Void unused) {
        return null;
    }

    /** A constant that an annotation names describes the API. */
    @Override
    public Void visitVariable(VariableTree variable, Void unused) {
        String name = variable.getName().toString();
        boolean describesApi = name.matches("[A-Z_]+")
                && String.valueOf(variable.getType()).equals("String")
                && Pattern.compile("description = (\\w+\\.)?" + name + "\\b")
                        .matcher(annotations)
                        .find();
        return describesApi ? null : super.visitVariable(variable, null);
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
        return CALLS_FOR_NO_PAGE.matcher(call.getMethodSelect().toString()).matches()
                ? scan(call.getMethodSelect(), null)
                : super.visitMethodInvocation(call, null);
    }

    @Override
    public Void visitNewClass(NewClassTree creation, Void unused) {
        return FAILURES_FOR_THE_LOG.matcher(creation.getIdentifier().toString()).matches()
                ? null
                : super.visitNewClass(creation, null);
    }

    @Override
    public Void visitBinary(BinaryTree operation, Void unused) {
        if (operation.getKind() != Tree.Kind.PLUS) {
            return super.visitBinary(operation, null);
        }
        add(textOf(operation));
        return null;
    }

    @Override
    public Void visitLiteral(LiteralTree literal, Void unused) {
        add(textOf(literal));
        return null;
    }

    private String textOf(ExpressionTree expression) {
        if (expression instanceof BinaryTree sum && sum.getKind() == Tree.Kind.PLUS) {
            return textOf(sum.getLeftOperand()) + textOf(sum.getRightOperand());
        }
        if (expression instanceof LiteralTree literal) {
            return String.valueOf(literal.getValue());
        }
        scan(expression, null);
        return HOLE;
    }

    private void add(String template) {
        if (SQL_OR_HEADER.matcher(template).find()) {
            return;
        }
        String text = FORMAT_SPECIFIER
                .matcher(template.replace("%%s", HOLE))
                .replaceAll(HOLE)
                .replace("%%", "%");
        BETWEEN_SENTENCES
                .splitAsStream(text)
                .map(String::strip)
                .filter(sentence -> WORDS.matcher(sentence).find())
                .forEach(sentence -> found.add(new Message(file, sentence)));
    }
}
