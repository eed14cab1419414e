#include "tests/gui/user.h"
#include "tests/support/lab.h"
#include "tests/support/suite.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QLabel>
#include <QTextBlock>
#include <QTextEdit>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Names and messages from a cluster with markup and control characters in them.
class MarkupTest : public QObject
{
    Q_OBJECT

private slots:
    void showsThemAsText()
    {
        const QString shown = u"<h1>a&amp;b<img src=x>\\x1b[2J\\u202e"_s;
        const QString yaml = u"\"<h1>a&amp;b<img src=x>\\e[2J\\u202e\""_s;
        const Lab::OwnPod pod(
            u"gnu"_s,
            u"env: [{name: X, value: %1}], volumeMounts: [{name: v, mountPath: %1}], command: [sh, -c, 'echo \"$X\"; touch \"/tmp/$X\"; sleep 999']"_s
                .arg(yaml),
            u"volumes: [{name: v, emptyDir: {}}]"_s);
        const Sandbox sandbox;
        const QString uid =
            QString::fromUtf8(Lab::kubectl({u"get"_s, u"pod"_s, pod.name, u"-ojsonpath={.metadata.uid}"_s}).out);
        const QString objects = sandbox.write(
            u"objects"_s, u"---\n{apiVersion: v1, kind: Event, metadata: {name: %1}, reason: %2, message: %2, "
                          u"involvedObject: {kind: Pod, namespace: default, name: %1, uid: %3}}\n"
                          u"---\n{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: %2}}"_s
                              .arg(pod.name, yaml, uid)
                              .toUtf8());
        QCOMPARE(Lab::kubectl({u"create"_s, u"-f"_s, objects}).err, QString());

        User user(sandbox);
        User::click(user.rowIn("resourceTable", pod.name));
        QTRY_COMPARE_WITH_TIMEOUT(user.textOf("detailsPane").count(shown), 3,
                                  patience); // The mount, and the event twice.
        user.click("logsButton");
        QTRY_SHOWS(user, "logView", u"<h1>a&amp;b<img src=x>\\u202e"_s);
        user.click("filesButton");
        user.rowIn("fileList", shown, user.enter(u"/tmp"_s));
        user.goTo(u"roles"_s);
        User::click(user.rowIn("resourceTable", shown));
        user.click("yamlButton");
        QTRY_SHOWS(user, "editor", u"<img src=x>\\u001b[2J\\u202e"_s);
        User::click(user.rowIn("resourceTable", shown));
        User::press(u"Delete"_s);
        user.see("confirmButton");

        int mentions = 0;
        for (const QWidget *widget : QApplication::allWidgets()) {
            if (const auto *label = qobject_cast<const QLabel *>(widget);
                label && label->text().contains("img src"_L1)) {
                QVERIFY(label->textFormat() == Qt::PlainText && label->text().contains(shown));
                ++mentions;
            }
            QVERIFY2(!widget->toolTip().contains("<img"_L1), qPrintable(widget->toolTip()));
        }
        QVERIFY(mentions >= 2);
        user.click("confirmButton");
        QTRY_VERIFY_WITH_TIMEOUT(!user.rowsOf("resourceTable").contains(shown), patience);
    }
};

const Suite<MarkupTest> markupSuite;

} // namespace Podhatch

#include "markuptest.moc"
