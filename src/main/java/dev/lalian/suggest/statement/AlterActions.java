package dev.lalian.suggest.statement;

import static dev.lalian.common.ErrorCode.INVALID_REQUEST;

import dev.lalian.common.Refusal;
import dev.lalian.common.ddl.TokenCursor;

/** Follows an ALTER TABLE that adds columns or keys, or declares a column anew. Owners, defaults and counters are nothing to a definition. */
record AlterActions(TableElements elements) {
    private static final String[] NO_COLUMN = {"constraint", "check", "foreign", "index", "key", "partition"};

    void follow(TokenCursor action) {
        if (action.accept("add")) {
            add(action);
        } else if (action.accept("modify")) {
            action.accept("column");
            elements.replace(DeclaredColumn.read(keepingOrder(action)));
        } else if (action.accept("change")) {
            action.accept("column");
            if (!action.name().equalsIgnoreCase(action.peek().text())) {
                throw changesColumns();
            }
            elements.replace(DeclaredColumn.read(keepingOrder(action)));
        } else if (action.accept("drop", "primary", "key")) {
            elements.dropPrimaryKey();
        } else if (changesColumn(action)) {
            throw changesColumns();
        }
    }

    private void add(TokenCursor action) {
        if (action.peek().is("column", "columns")) {
            action.next();
        }
        action.accept("if", "not", "exists");
        if (action.peek().is("(")) {
            action.bracket().forEach(elements::add);
        } else if (!action.peek().is("partition")) {
            elements.add(keepingOrder(action));
        }
    }

    /** Files without a header are read by the order of the columns. */
    private static TokenCursor keepingOrder(TokenCursor column) {
        for (int ahead = 2; !column.peek(ahead).isEnd(); ahead++) {
            if ((column.peek(ahead).is("first") && column.peek(ahead + 1).isEnd())
                    || (column.peek(ahead).is("after") && column.peek(ahead + 1).isName())) {
                throw changesColumns();
            }
        }
        return column;
    }

    private static boolean changesColumn(TokenCursor action) {
        if (action.accept("drop")) {
            action.accept("if", "exists");
            return !action.peek().is(NO_COLUMN);
        }
        if (action.accept("rename")) {
            return !action.peek().is(NO_COLUMN) && !action.peek().is("to", "as");
        }
        if (action.accept("alter")) {
            action.accept("column");
            action.next();
            return action.accept("type") || action.accept("set", "data", "type");
        }
        return action.accept("replace", "columns");
    }

    private static Refusal changesColumns() {
        return INVALID_REQUEST.refusal(
                "An ALTER TABLE changes the table's columns. Send what SHOW CREATE TABLE prints for the table.");
    }
}
