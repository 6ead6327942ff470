import eis.AgentListener;
import eis.EILoader;
import eis.EnvironmentInterfaceStandard;
import eis.EnvironmentListener;
import eis.PerceptUpdate;
import eis.exceptions.ActException;
import eis.iilang.*;
import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.*;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Loads a jar with EIS's loader. Each line of input, [thread, {method: arguments}], is a call. Each
 * line of output is [thread, "value" or an exception's name, ...], or ["event", name, ...].
 */
public class Console {
    static EnvironmentInterfaceStandard eis;
    static Method read, write;
    static final Object LISTENER = Proxy.newProxyInstance(
            Console.class.getClassLoader(),
            new Class<?>[] {EnvironmentListener.class, AgentListener.class},
            (self, method, arguments) -> {
                if (method.getDeclaringClass() == Object.class) {
                    return method.getName().equals("equals") ? (Object) (self == arguments[0]) : 0;
                }
                print("event", method.getName(), List.of(arguments));
                if (method.getName().equals("handleDeletedEntity")) {
                    throw new IllegalStateException("A listener's fault, which must do no harm.");
                }
                return null;
            });

    public static void main(String[] arguments) throws Exception {
        eis = EILoader.fromJarFile(new File(arguments[0]));
        Class<?> json = eis.getClass().getClassLoader().loadClass("sc2eis.Json");
        (read = json.getDeclaredMethod("read", String.class)).setAccessible(true);
        (write = json.getDeclaredMethod("write", Parameter.class)).setAccessible(true);
        var methods = new TreeMap<String, Method>();
        for (Method method : EnvironmentInterfaceStandard.class.getMethods()) {
            methods.put(method.getName(), method);
        }
        print(methods.keySet());
        var threads = new HashMap<String, ExecutorService>();
        var lines = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = lines.readLine()) != null; ) {
            var order = (ParameterList) read.invoke(null, line);
            String thread = text(order.get(0));
            var call = (Function) order.get(1);
            threads.computeIfAbsent(thread, name -> Executors.newSingleThreadExecutor())
                    .submit(() -> call(thread, methods.get(call.getName()), call.getParameters()));
        }
        System.exit(0);
    }

    static Object call(String thread, Method method, List<Parameter> given) throws Exception {
        var arguments = new ArrayList<Object>();
        var rest = new ArrayDeque<>(given);
        for (Class<?> type : method.getParameterTypes()) {
            arguments.add(argument(type, rest));
        }
        try {
            return print(thread, "value", method.invoke(eis, arguments.toArray()));
        } catch (InvocationTargetException thrown) {
            Throwable cause = thrown.getCause();
            int kind = cause instanceof ActException ? ((ActException) cause).getType() : -1;
            return print(thread, cause.getClass().getSimpleName(), cause.getMessage(), kind);
        }
    }

    static Object argument(Class<?> type, Deque<Parameter> rest) {
        if (type == String.class) {
            return text(rest.pop());
        } else if (type == String[].class) {
            return rest.stream().map(Console::text).toArray(String[]::new);
        } else if (type == EnvironmentState.class) {
            return EnvironmentState.valueOf(text(rest.pop()));
        } else if (type == Action.class) {
            var action = (Function) rest.pop();
            return new Action(action.getName(), action.getParameters());
        } else if (type == Map.class) {
            var parameters = new HashMap<String, Parameter>();
            for (Parameter each : rest) {
                parameters.put(((Function) each).getName(), ((Function) each).getParameters().get(0));
            }
            return parameters;
        }
        return LISTENER;
    }

    static String text(Parameter value) {
        return ((Identifier) value).getValue();
    }

    static Parameter term(Object value) {
        var items = new ParameterList();
        if (value instanceof Parameter) {
            return (Parameter) value;
        } else if (value instanceof Percept) {
            return new Function(((Percept) value).getName(), ((Percept) value).getParameters());
        } else if (value instanceof PerceptUpdate) {
            var update = (PerceptUpdate) value;
            return term(List.of(update.getAddList(), update.getDeleteList()));
        } else if (value instanceof Map) {
            ((Map<?, ?>) value).forEach((key, each) -> items.add(term(List.of(key, each))));
        } else if (value instanceof Collection) {
            ((Collection<?>) value).forEach(each -> items.add(term(each)));
        } else {
            return value instanceof Number ? new Numeral((Number) value) : new Identifier("" + value);
        }
        return items;
    }

    static synchronized Object print(Object... parts) throws Exception {
        System.out.println(write.invoke(null, term(Arrays.asList(parts))));
        return null;
    }
}
