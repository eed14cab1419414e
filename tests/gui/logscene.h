#pragma once

#include "tests/gui/user.h"
#include "tests/support/ownnamespace.h"
#include "ui/commands/commandids.h"
#include "ui/features/logs/logview.h"

namespace Podhatch {

using namespace Qt::StringLiterals;

// For the tests and the pictures of logs: a Deployment whose containers each run a script, in a namespace of its own.
class LogScene
{
public:
    void deploy(const QString &name, const QList<std::pair<QString, QByteArray>> &scripts) const
    {
        QStringList containers;
        for (const auto &[container, script] : scripts) {
            containers.append(u"{name: %1, image: 'lab.test/busybox:latest', imagePullPolicy: Never, "
                              u"command: [sh, -c, 'echo %2 | base64 -d | sh; sleep 9999']}"_s.arg(
                                  container, QLatin1String(script.toBase64())));
        }
        space.create(
            {u"{apiVersion: apps/v1, kind: Deployment, metadata: {name: %1}, spec: {selector: {matchLabels: {app: "
             u"%1}}, "
             u"template: {metadata: {labels: {app: %1}}, spec: {terminationGracePeriodSeconds: 0, containers: [%2]}}}}"_s
                 .arg(name, containers.join(", "_L1))});
    }

    // A script that prints the lines, with " for each '.
    static QByteArray printing(QByteArray lines) { return "cat <<'END'\n" + lines.replace('\'', '"') + "\nEND\n"; }

    ObjectRef deployment(const User &user, const QString &name, const QString &context = u"direct"_s) const
    {
        user.see("resourceTable"); // The kubeconfigs are in.
        const ResourceKind kind = *std::ranges::find(kindsForPods(), u"Deployment"_s, &ResourceKind::kind);
        return {clusterOf(*user.workspace, context), kind, space.name, name};
    }

    static void open(const User &user, const QList<ObjectRef> &objects)
    {
        user.window.findChild<Desk *>()->run(CommandId::logs, Subject::of(objects));
        user.see("logTab");
        User::press(u"ctrl+shift+m"_s);
    }

    // A point on the first strip on screen that holds the text. Lines must not wrap.
    static QPoint pointOn(const User &user, const QString &text, int x = 400)
    {
        const auto *view = user.see<LogView>("logView");
        if (!QTest::qWaitFor([&] { return view->visibleText().contains(text); }, patience))
            qFatal("The log does not show %s:\n%s", qPrintable(text), qPrintable(view->visibleText()));
        const QString shown = view->visibleText();
        const int height = view->fontMetrics().height() + 1;
        return view->viewport()->mapToGlobal(
            QPoint(x, int(shown.first(shown.indexOf(text)).count(u'\n')) * height + height / 2));
    }

    const Lab::OwnNamespace space;
};

} // namespace Podhatch
