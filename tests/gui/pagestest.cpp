#include "tests/gui/user.h"
#include "tests/support/ownnamespace.h"

#include <QClipboard>
#include <QComboBox>
#include <QTextBlock>
#include <QTextEdit>

using namespace Qt::StringLiterals;

namespace Podhatch {

// The page beside the table, against a real server. kindpagetest has the wording of each kind.
class PagesTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { m_shop.emplace(); }
    void cleanupTestCase() { m_shop.reset(); }

    void leadsFromAServiceToAPodsPortAndFromAMountToItsFiles()
    {
        const Sandbox sandbox;
        const User user(sandbox, {{}, m_shop->name});
        select(user, u"svc"_s, u"storefront"_s);
        QTRY_SHOWS(user, "detailsPane", "2 of 2 ready"_L1);
        QTRY_SHOWS(user, "detailsPane", u"80 → http · Forward"_s);
        User::click(user.onPage(u"storefront-"_s));
        QTRY_SHOWS(user, "detailsPane", "Pod of deployment/storefront"_L1);
        QTRY_SHOWS(user, "detailsPane", "GET / on port http"_L1);
        User::click(user.onPage(u"Forward"_s));
        QCOMPARE(user.see<QComboBox>("remotePortField")->currentText(), u"8080"_s);
        user.see("forwardDialog")->close();
        user.see("resourceTable")->activateWindow();

        select(user, u"pods"_s, u"database-0"_s);
        QTRY_SHOWS(user, "detailsPane", QRegularExpression(u"Container database\\sup"_s));
        User::click(user.onPage(u"/etc/login"_s));
        user.rowIn("fileList", u"password → ..data/password"_s, user.see("podPane"));
    }

    void revealsCopiesAndEditsAKeyByKeyboard()
    {
        const Sandbox sandbox;
        const User user(sandbox, {{}, m_shop->name});
        select(user, u"secrets"_s, u"database"_s);
        QTRY_SHOWS(user, "detailsPane", "statefulset/database"_L1);
        QVERIFY(!user.textOf("detailsPane").contains("only-for-the-demo"_L1));
        User::click(user.onPage(u"Namespace"_s));
        User::press(u"Tab Return"_s);
        QTRY_SHOWS(user, "detailsPane", "only-for-the-demo"_L1);
        QCOMPARE(user.see<QTextEdit>("detailsPage")->textCursor().selectedText(), u"Hide"_s);
        User::press(u"space Tab Return"_s);
        QTRY_COMPARE_WITH_TIMEOUT(QApplication::clipboard()->text(), u"only-for-the-demo"_s, patience);
        QVERIFY(!user.textOf("detailsPane").contains("only-for-the-demo"_L1));

        const auto stored = [this] {
            return QByteArray::fromBase64(
                m_shop->kubectl(u"get secret database -o jsonpath={.data.password}"_s).toUtf8());
        };
        const auto type = [&user](const QString &text) {
            user.see("keyValueField")->activateWindow();
            user.fill("keyValueField", text);
        };
        User::press(u"Tab Return"_s);
        type(u"mine"_s);
        m_shop->kubectl(u"patch secret database -p {\"stringData\":{\"password\":\"theirs\"}}"_s);
        user.click("confirmButton");
        QTRY_VERIFY_WITH_TIMEOUT(says(*user.see("confirmDialog"), u"Someone else has changed"_s), patience);
        QCOMPARE(stored(), "theirs");
        user.see("confirmDialog")->close();

        User::click(user.onPage(u"Edit"_s));
        QTRY_SHOWS(user, "keyValueField", "theirs"_L1);
        type(u"mine"_s);
        user.click("confirmButton");
        QTRY_COMPARE_WITH_TIMEOUT(stored(), "mine", patience);
    }

    void holdsStillUnderThePointer()
    {
        const Sandbox sandbox;
        const User user(sandbox, {{}, m_shop->name});
        select(user, u"cm"_s, u"worker"_s);
        m_shop->kubectl(u"label cm worker first=1"_s);
        QTRY_SHOWS(user, "detailsPane", "deployment/worker"_L1);
        User::click(user.onPage(u"Labels"_s));
        QTRY_SHOWS(user, "detailsPane", "first=1"_L1);
        const QPoint before = user.onPage(u"Labels"_s);
        for (const bool grows : {true, false}) {
            m_shop->kubectl(u"patch cm worker -p {\"data\":{\"ADDED\":%1}}"_s.arg(grows ? "\"x\""_L1 : "null"_L1));
            QTRY_COMPARE_WITH_TIMEOUT(user.textOf("detailsPane").contains("ADDED"_L1), grows, patience);
            auto *page = user.see<QTextEdit>("detailsPage");
            QVERIFY(page->cursorForPosition(page->viewport()->mapFromGlobal(before))
                        .block()
                        .text()
                        .startsWith("Labels"_L1));
            QTRY_SHOWS(user, "detailsPane", "first=1"_L1);
        }
    }

    void showsACertificate()
    {
        const Sandbox sandbox;
        const Lab::OwnNamespace space;
        QCOMPARE(sandbox
                     .run(u"openssl"_s, u"req -x509 -newkey ed25519 -nodes -days 3 -subj /CN=shop -addext "
                                        "subjectAltName=DNS:shop.test -keyout %1 -out %2"_s
                                            .arg(sandbox.path(u"key"_s), sandbox.path(u"crt"_s))
                                            .split(u' '))
                     .status,
                 0);
        space.kubectl(u"create secret generic web --from-file=tls.crt=%1"_s.arg(sandbox.path(u"crt"_s)));
        const User user(sandbox, {{}, space.name});
        select(user, u"secrets"_s, u"web"_s);
        for (const char *part : {"shop.test", "expires in", "needs renewing"})
            QTRY_SHOWS(user, "detailsPane", QLatin1String(part));
    }

    void customResourcesHaveTheirPages()
    {
        const Sandbox sandbox;
        const QString definition =
            u"---\n{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: %1.%2, "
            "annotations: {api-approved.kubernetes.io: 'unapproved, a test'}}, spec: {group: %2, scope: Namespaced, "
            "names: {plural: %1, kind: %3}, versions: [{name: v1, served: true, storage: true, "
            "additionalPrinterColumns: "
            "[{name: Flavour, type: string, jsonPath: .spec.flavour}], schema: {openAPIV3Schema: {type: object, "
            "x-kubernetes-preserve-unknown-fields: true}}}]}}\n"_s;
        const QString file = sandbox.write(
            u"kinds.yaml"_s, QString(definition.arg(u"httproutes"_s, u"gateway.networking.k8s.io"_s, u"HTTPRoute"_s)
                                     + definition.arg(u"cakes"_s, u"pages.test"_s, u"Cake"_s))
                                 .toUtf8());
        QCOMPARE(Lab::kubectl({u"create"_s, u"-f"_s, file}).status, 0);
        const auto remove = qScopeGuard([&file] { Lab::kubectl({u"delete"_s, u"-f"_s, file}); });
        Lab::kubectl({u"wait"_s, u"--for=condition=Established"_s, u"-f"_s, file});
        const Lab::OwnNamespace space;
        space.create(
            {u"{apiVersion: pages.test/v1, kind: Cake, metadata: {name: sponge}, spec: {flavour: lemon}}"_s,
             u"{apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: front}, spec: "
             "{rules: [{backendRefs: [{name: storefront, namespace: %1, port: 80}, {name: lost, port: 80}]}]}}"_s.arg(
                 m_shop->name)});
        space.create({u"{apiVersion: v1, kind: ConfigMap, metadata: {name: recipe, ownerReferences: [{apiVersion: "
                      "pages.test/v1, kind: Cake, name: sponge, uid: %1}]}}"_s.arg(
                          space.kubectl(u"get cakes sponge -o jsonpath={.metadata.uid}"_s))});

        const User user(sandbox, {{}, space.name});
        select(user, u"httproutes"_s, u"front"_s);
        QTRY_SHOWS(user, "detailsPane", "2 of 2 ready"_L1);
        QTRY_SHOWS(user, "detailsPane", "The service lost does not exist."_L1);
        select(user, u"cakes"_s, u"sponge"_s);
        QTRY_SHOWS(user, "detailsPane", "Flavour\tlemon"_L1);
        User::click(user.onPage(u"recipe"_s));
        QTRY_SHOWS(user, "detailsPane", "ConfigMap of cake/sponge"_L1);
    }

    void saysWhatARoleMayNotRead()
    {
        const Sandbox sandbox;
        const User user(sandbox, {u"viewer"_s});
        User::click(user.rowIn("resourceTable", u"gnu"_s));
        QTRY_SHOWS(user, "detailsPane", "you may not read events"_L1);
        QVERIFY(!user.textOf("detailsPane").contains("None lately"_L1));
    }

private:
    static void select(const User &user, const QString &kind, const QString &name)
    {
        user.goTo(kind);
        User::click(user.rowIn("resourceTable", name));
    }

    static bool says(const QWidget &widget, const QString &text)
    {
        return std::ranges::any_of(widget.findChildren<QLabel *>(),
                                   [&text](const QLabel *label) { return label->text().contains(text); });
    }

    std::optional<Lab::Shop> m_shop;
};

const Suite<PagesTest> pagesSuite;

} // namespace Podhatch

#include "pagestest.moc"
