#include "tests/gui/logscene.h"
#include "tests/gui/photographer.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// Logs with fields, and a log that spans clusters.
class LogsGallery : public Photographer
{
    Q_OBJECT

private slots:
    void logs()
    {
        const LogScene scene;
        scene.deploy(u"checkout"_s, {{u"main"_s, script()}});
        open({u"direct"_s, scene.space.name});
        m_user->see("resourceTable");
        LogScene::open(*m_user, {scene.deployment(*m_user, u"checkout"_s)});
        QTRY_SHOWS(*m_user, "logView", "shutting down"_L1);
        shoot("logs-fields", "logView", 900);

        User::click(LogScene::pointOn(*m_user, u"payment failed"_s));
        User::press(u"Down Down Down alt+l Down alt+l"_s);
        shoot("logs-open", "logHeader");
        User::press(u"Return"_s);
        m_user->fill("logFilter", u"level>=warn took>100ms"_s);
        User::press(u"Return Up"_s);
        shoot("logs-filter", "logView", 900);
        User::press(u"alt+c"_s);
        shoot("logs-context", "logNote");
        m_user->fill("logFilter", u"status>=high"_s);
        shoot("logs-bad-filter", "logNote");

        Workspace &workspace = *m_user->workspace;
        ContextMarks{.isProduction = true}.store(workspace.settings(), idOf(workspace, u"direct"_s));
        Lab::assignProxy(workspace, u"hidden"_s, u"http://127.0.0.1:1"_s);
        User::press(u"ctrl+shift+w"_s);
        QList<ObjectRef> everywhere;
        for (const QString &context : {u"direct"_s, u"sni"_s, u"hidden"_s})
            everywhere.append(scene.deployment(*m_user, u"checkout"_s, context));
        LogScene::open(*m_user, everywhere);
        shoot("logs-clusters", "logWhyButton", 1500);
        User::press(u"ctrl+shift+m"_s);
        shoot("logs-docked", "logView");
    }

private:
    static QByteArray script()
    {
        return "for i in $(seq 90); do for j in $(seq $((i * i % 7 + 2))); do\n"
               "  level=info status=200 text='order placed'\n"
               "  [ $(((i + j) % 11)) = 0 ] && level=warn status=429 text='stock service is slow'\n"
               "  [ $i -gt 60 -a $i -lt 68 -a $j -lt 3 ] && level=error status=502 text='upstream closed the "
               "connection'\n"
               "  echo '{\"level\":\"'$level'\",\"msg\":\"'$text'\",\"status\":'$status',\"took\":\"'$((i * "
               "j))'ms\"}'\n"
               "done; sleep 0.05; done\n"
             + LogScene::printing(
                   "{'level':'error','msg':'payment "
                   "failed','status':500,'took':'2.4s','order':{'id':48213,'items':['tea','cups']},"
                   "'error':'card declined','stack':'Error: card declined\\n    at charge (/app/pay.js:41:9)\\n"
                   "    at checkout (/app/cart.js:88:3)\\n    at route (/app/router.js:12:5)\\n"
                   "    at next (/app/router.js:7:1)\\n    at Server.emit (node:events:517:28)'}\n"
                   "level=debug msg='cache refreshed' entries=412\n"
                   "ERROR cannot archive receipts\njava.io.IOException: No space left on device\n"
                   "\tat shop.Archive.write(Archive.java:52)\n\tat shop.Worker.run(Worker.java:17)\n"
                   "{'level':'info','msg':'cut o\n"
                   + QByteArray(200, '[') + "\n{'level':'info','msg':'shutting down'}");
    }
};

const Suite<LogsGallery> logsGallery;

} // namespace Podhatch

#include "logsgallery.moc"
