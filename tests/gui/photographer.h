#pragma once

#include "tests/gui/user.h"
#include "ui/features/browser/explorer.h"

#include <QDialog>
#include <QPainter>
#include <QScreen>

namespace Podhatch {

using namespace Qt::StringLiterals;

// Not a test: scripts/photograph runs each *gallery.cpp, to photograph every view in both themes for a person to look
// at.
class Photographer : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        for (const QString &file : {u"shop"_s, u"shopextras"_s})
            QCOMPARE(Lab::kubectl({u"apply"_s, u"-f"_s, u"" PODHATCH_SOURCE "/tests/lab/%1.yaml"_s.arg(file)}).status,
                     0);
        if (Lab::kubectl(u"-n shop get deployment/checkout"_s.split(u' ')).status != 0)
            QCOMPARE(QProcess::execute(u"" PODHATCH_SOURCE "/tests/lab/incident"_s, {u"shop"_s}), 0);
        Lab::kubectl({u"-n"_s, u"shop"_s, u"create"_s, u"secret"_s, u"tls"_s, u"certificate"_s,
                      "--cert="_L1 + Lab::path(u"server.crt"_s), "--key="_L1 + Lab::path(u"server.key"_s)});
        QCOMPARE(Lab::kubectl(u"-n shop rollout status statefulset/database"_s.split(u' ')).status, 0);
    }

    void init() { m_sandbox.emplace(); }
    void cleanup() { m_user.reset(); }

protected:
    void open(const StartPlace &start)
    {
        m_user.emplace(*m_sandbox, start);
        m_user->window.resize(1366, 768);
    }

    void openThrough(const QString &proxy, const QString &namespaceName)
    {
        open({u"sni"_s, u"kube-public"_s});
        m_user->see("resourcePage");
        Lab::assignProxy(*m_user->workspace, u"direct"_s, proxy);
        QTest::qWait(200);
        delete m_user->window.findChild<QWidget *>(u"keychainNote"_s); // Only a machine without a desktop shows it.
        m_user->window.findChild<Explorer *>()->showContext(
            *m_user->workspace->kubeConfigs().config().select(u"direct"_s),
            Place{ResourceKind::pods(), {namespaceName}});
    }

    Desk &desk() const { return *m_user->window.findChild<Desk *>(); }
    ContextView &view() const { return *m_user->window.findChild<Explorer *>()->current(); }
    ClusterPtr cluster() const { return view().cluster(); }
    ObjectRef pod(const QString &name, const QString &namespaceName = u"default"_s) const
    {
        return ObjectRef::pod(cluster(), namespaceName, name);
    }

    ObjectRef objectNamed(const QString &kindAndName) const
    {
        m_user->see("resourceTable");
        if (!QTest::qWaitFor([this] { return view().kinds().size() > 1; }, patience))
            qFatal("The kinds did not load");
        const ResourceKind kind = *view().kinds().named(kindAndName.section(u'/', 0, 0));
        return {cluster(), kind, kind.isNamespaced ? u"shop"_s : QString(), kindAndName.section(u'/', 1)};
    }

    void select(const QString &kindAndName) const
    {
        const ObjectRef object = objectNamed(kindAndName);
        view().showObject(object);
        m_user->rowIn("resourceTable", object.name);
    }

    // No window manager runs here, so this draws the edge that one would give each dialog.
    static QPixmap screenWithFrames()
    {
        QPixmap screen = QApplication::primaryScreen()->grabWindow();
        QPainter painter(&screen);
        painter.setPen(colourOf(Token::QuietText));
        for (const QWidget *window : QApplication::topLevelWidgets()) {
            if (window->isVisible() && qobject_cast<const QDialog *>(window))
                painter.drawRect(window->geometry().adjusted(-1, -1, 0, 0));
        }
        return screen;
    }

    void shoot(const QByteArray &picture, const char *awaited, int settling = 300) const
    {
        m_user->see(awaited);
        QTest::qWait(settling);
        for (const auto &[appearance, theme] : {std::pair(Appearance::Dark, "dark"), {Appearance::Light, "light"}}) {
            applyAppearance(appearance);
            QTest::qWait(150);
            const QString file = u"%1/%2-%3.png"_s.arg(qEnvironmentVariable("PODHATCH_GALLERY"), QLatin1String(picture),
                                                       QLatin1String(theme));
            QVERIFY(screenWithFrames().save(file));
        }
    }

    void shootDialog(const QByteArray &picture, const char *awaited)
    {
        QWidget *dialog = m_user->see(awaited)->window();
        dialog->activateWindow();
        shoot("dialog-" + picture, awaited, 700);
        dialog->close();
        m_user->window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&m_user->window, patience));
    }

    void shootEachTool(const QByteArray &state, const ObjectRef &pod, int settling) const
    {
        for (const char *id : {CommandId::shell, CommandId::files, CommandId::logs, CommandId::yaml}) {
            desk().run(id, Subject::of({pod}, pod.name == "gnu"_L1 ? u"main"_s : u"database"_s));
            shoot(state + '-' + id, "toolTabs", settling);
        }
    }

    std::optional<Sandbox> m_sandbox;
    std::optional<User> m_user;
};

} // namespace Podhatch
