#include "core/files/localfilesystem.h"
#include "tests/gui/photographer.h"
#include "ui/features/forwards/forwardlist.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// The window, its tools and its dialogs.
class Gallery : public Photographer
{
    Q_OBJECT

private slots:
    void firstStart()
    {
        m_sandbox->set(u"KUBECONFIG"_s, m_sandbox->path(u"none"_s));
        open({});
        shoot("welcome", "openKubeConfigButton");
        m_user->click("pasteKubeConfigButton");
        shootDialog("paste", "pasteDialog");
    }

    void pages()
    {
        open({u"direct"_s, u"shop"_s});
        for (
            const QString &object :
            u"pods/database-0 pods/search deployments/worker statefulsets/database jobs/import cronjobs/report services/storefront services/payments ingresses/shop configmaps/worker secrets/certificate nodes/lab pvc/archive hpa/storefront serviceaccounts/deployer roles/deployer pdb/storefront"_s
                .split(u' ')) {
            select(object);
            shoot("page-" + object.toLatin1().replace('/', '-'), "detailsPane", 900);
        }
        view().showKind(ResourceKind::events());
        shoot("events", "resourceTable", 900);
    }

    void tools()
    {
        openThrough(u"http://demo:demo@127.0.0.1:3128"_s, u"shop"_s);
        ContextMarks{.isProduction = true}.store(m_user->workspace->settings(), cluster()->id());
        m_user->rowIn("resourceTable", u"database-0"_s);
        const QString worker = m_user->rowsOf("resourceTable").filter(u"worker"_s).first();
        const Subject database = Subject::of({pod(u"database-0"_s, u"shop"_s)}, u"database"_s);
        select("pods/"_L1 + worker);
        shoot("table", "detailsPane", 900);

        desk().run(CommandId::shell, database);
        QTRY_SHOWS(*m_user, "terminal", "#"_L1);
        User::type(u"ls -l --color /var/data /etc/login\n"_s);
        shoot("shell", "terminal");
        User::type(u"cat\n"_s);
        User::press(u"ctrl+shift+w"_s);
        shoot("close-question", "closeQuestion", 900);
        User::press(u"Escape"_s);
        desk().run(CommandId::yaml, Subject::of({objectNamed(u"configmaps/worker"_s)}));
        QTRY_SHOWS(*m_user, "editor", "BATCH_SIZE"_L1);
        shoot("yaml", "editor");
        User::press(u"ctrl+Home Down Down End"_s);
        User::type(u"\nRETRIES: three"_s);
        User::press(u"ctrl+s"_s);
        shoot("yaml-review", "applyButton");
        desk().run(CommandId::logs, Subject::of({objectNamed(u"deployments/storefront"_s)}));
        shoot("logs", "logView", 900);

        Lab::kubectl(u"-n shop exec database-0 -c database -- rm -rf /tmp/backup"_s.split(u' '));
        m_sandbox->write(u"prices.csv"_s, "apple,3\n");
        m_sandbox->write(u"backup/dump.sql"_s, randomBytes(3'000'000));
        desk().run(CommandId::files, database);
        const FileSystemPtr container = m_user->enter(u"/etc"_s)->system();
        desk().files().copy({std::make_shared<LocalFileSystem>(), {m_sandbox->path(u"backup"_s).toUtf8()}}, container,
                            "/tmp");
        ForwardList::of(desk()).startUnsaved({objectNamed(u"services/storefront"_s), u"80"_s});
        shoot("files", "browserButton", 900);
        User::press(u"ctrl+shift+m"_s);
        shoot("maximised", "podPane");
        User::press(u"ctrl+shift+m"_s);
        User::click(m_user->rowIn("fileList", u"passwd"_s, m_user->see("podPane")), 2);
        shoot("editor", "editorStatus");

        const QStringList pods = m_user->rowsOf("resourceTable").filter(u"storefront"_s) + QStringList{worker};
        for (const QString &name : pods) {
            desk().run(CommandId::logs, Subject::of({pod(name, u"shop"_s)}));
            desk().run(CommandId::yaml, Subject::of({pod(name, u"shop"_s)}));
        }
        desk().run(CommandId::shell, Subject::of({pod(pods.first(), u"shop"_s)}, u"web"_s));
        shoot("many-tabs", "toolTabs", 900);
        m_user->click("allTabsButton");
        shoot("all-tabs", "allTabsMenu");
        User::press(u"Escape"_s);
        m_user->window.resize(1024, 640);
        shoot("small", "toolTabs");
    }

    void dialogs()
    {
        m_sandbox->write(u"note.txt"_s, "text\n");
        openThrough(u"http://demo:demo@127.0.0.1:3128"_s, u"shop"_s);
        select(u"deployments/storefront"_s);
        const Subject storefront = Subject::of({objectNamed(u"deployments/storefront"_s)});
        for (const auto &[id, name] : {std::pair("object.scale", "confirmDialog"),
                                       {"object.forward", "forwardDialog"},
                                       {CommandId::doctor, "doctorDialog"},
                                       {CommandId::proxySettings, "proxyDialog"},
                                       {CommandId::contextSettings, "productionBox"},
                                       {CommandId::kubeConfigs, "kubeConfigDialog"},
                                       {"table.columns", "columnsDialog"},
                                       {"window.preferences", "preferencesDialog"},
                                       {"help.keys", "shortcutSheet"},
                                       {"help.about", "aboutDialog"}}) {
            desk().run(id, storefront.from(&view()));
            shootDialog(id, name);
        }
        ContextMarks{.isProduction = true}.store(m_user->workspace->settings(), cluster()->id());
        desk().run("object.delete", Subject::of({pod(u"search"_s, u"shop"_s), pod(u"database-0"_s, u"shop"_s)}));
        shootDialog("object.delete", "confirmDialog");
        desk().run(CommandId::editKey, Subject::of({objectNamed(u"configmaps/worker"_s)}));
        shootDialog(CommandId::editKey, "keyValueField");

        m_user->click("menuButton");
        shoot("menu", "mainMenu");
        User::press(u"Escape ctrl+shift+p"_s);
        m_user->see("paletteField");
        User::type(u"stor"_s);
        shoot("palette", "paletteField", 900);
        User::type(u"zzzz"_s);
        shoot("palette-empty", "paletteField");
        User::press(u"Escape"_s);

        desk().run(CommandId::files, Subject::of({pod(u"gnu"_s)}));
        m_user->enter(u"/tmp"_s);
        for (const auto &[keys, name] : {std::pair("F9", "syncDialog"), {"alt+Return", "permissionsDialog"}}) {
            User::click(m_user->rowIn("fileList", u"note.txt"_s, m_user->see("localPane")));
            User::press(QLatin1String(keys));
            shootDialog(name, name);
        }
    }

    void loading()
    {
        const Lab::BadLink link({u"--delay-ms=1200"_s});
        openThrough(link.proxyUrl(), u"default"_s);
        shoot("loading-table", "resourcePage");
        User::click(m_user->rowIn("resourceTable", u"gnu"_s));
        shoot("loading-details", "detailsPane");
        shootEachTool("loading", pod(u"gnu"_s), 700);
    }

    void empty()
    {
        open({u"direct"_s, u"kube-public"_s});
        QTRY_SHOWS(*m_user, "resourcePage", "No pods"_L1);
        desk().run(CommandId::logs, Subject::of({pod(u"gnu"_s)}));
        shoot("empty-logs", "logPage", 900);
        desk().run(CommandId::files, Subject::of({pod(u"gnu"_s)}));
        m_user->enter(Lab::freshFolderIn(u"gnu"_s));
        shoot("empty-files", "podPane");
        desk().run("manifest.new", Subject{.cluster = cluster(), .namespaceName = u"default"_s});
        shoot("empty-yaml", "editor");
    }

    void forbidden()
    {
        open({u"viewer"_s});
        User::click(m_user->rowIn("resourceTable", u"gnu"_s));
        shoot("forbidden-details", "detailsPane", 900);
        view().showNamespaces({u"shop"_s});
        shootEachTool("forbidden", pod(u"database-0"_s, u"shop"_s), 900);
    }

    void failed()
    {
        std::optional<Lab::BadLink> link(std::in_place, QStringList());
        openThrough(link->proxyUrl(), u"default"_s);
        const QPoint row = m_user->rowIn("resourceTable", u"gnu"_s);
        link.reset();
        User::click(row);
        shoot("failed-stale", "resourceBanner", 900);
        shootEachTool("failed", pod(u"gnu"_s), 900);
        desk().run(CommandId::doctor, Subject{cluster()});
        shootDialog("failed-doctor", "doctorDialog");
    }

    void restored()
    {
        open({u"direct"_s, {}, false, u"gnu"_s});
        QTRY_SHOWS(*m_user, "terminal", "#"_L1);
        m_user->window.close();
        QTRY_VERIFY_WITH_TIMEOUT(!m_user->window.isVisible(), patience);
        open({});
        shoot("restored-shell", "waitingPage");
    }

    void proxyLogin()
    {
        openThrough(u"http://127.0.0.1:3128"_s, u"default"_s);
        shoot("proxy-login", "resourcePage", 1500);
        desk().run(CommandId::doctor, Subject{cluster()});
        shootDialog("proxy-login-doctor", "doctorDialog");
    }

    void inspectedTls()
    {
        openThrough(u"http://demo:demo@127.0.0.1:3130"_s, u"default"_s);
        shoot("inspected", "diagnoseButton");
        desk().run(CommandId::doctor, Subject{cluster()});
        shootDialog("inspected-doctor", "doctorDialog");
    }
};

const Suite<Gallery> gallery;

} // namespace Podhatch

#include "gallery.moc"
