#include "tests/support/lab.h"

#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Merges, anchors and tags in a kubeconfig mean what they mean to kubectl.
class AnchorTest : public QObject
{
    Q_OBJECT

private slots:
    void impersonatesAsKubectlDoes_data()
    {
        QTest::addColumn<QString>("fields");
        QTest::addColumn<QString>("identity");
        const QList<std::pair<const char *, const char *>> rows{
            {"<<: *limited", "viewer"},
            {"!!merge <<: *limited", "viewer"},
            {"!!merge '<<': *limited", "viewer"},
            {"!<tag:yaml.org,2002:merge> <<: *limited", "viewer"},
            {"!y!merge <<: *limited", "viewer"},
            {"! <<: *limited", "viewer"},
            {"! '<<': *limited", "viewer"},
            {"&again ! <<: *limited", "viewer"},
            {"? !!merge <<\n: *limited", "viewer"},
            {"!!merge <<: {as: inline}", "inline"},
            {"!!merge <<: !!map {as: inline}", "inline"},
            {"!!merge <<: [*limited, *other]", "viewer"},
            {"!!merge <<:\n- *other\n- *limited", "operator"},
            {"!!merge <<: *nested", "viewer"},
            {"<<: *limited\n<<: *other", "operator"},
            {"<<: *limited\nas: own", "own"},
            {"as: own\n<<: *limited", "viewer"},
            {"<<: *limited\nas: null", ""},
            {"<<: []", ""},
            {"'<<': *limited", ""},
            {"!!str <<: *limited", ""},
            {"!!merge more: *limited", ""},
            {"*arrows : *limited", ""},
            {"<<: *both", "REFUSED"},
            {"<<: *name", "REFUSED"},
            {"<<: [*limited, text]", "REFUSED"},
            {"<<: [[*limited]]", "REFUSED"},
            {"<<:", "REFUSED"},
            {"<<: *undefined", "REFUSED"},
            {"as: *name", "viewer"},
            {"*field : viewer", "viewer"},
            {"!!str as: !!str 007", "007"},
            {"as: !!str null", "null"},
            {"as: !!null null", ""},
            {"as: !!null viewer", "REFUSED"},
            {"as: !!int viewer", "REFUSED"},
            {"as: !!bool viewer", "REFUSED"},
            {"as: !own viewer", "viewer"},
            {"as: !!binary dmlld2Vy", "viewer"},
            {"username: &name later\nas: *name", "later"},
            {"as: first\nas: second", "second"},
        };
        for (const auto &[fields, identity] : rows)
            QTest::newRow(QByteArray(fields).replace("\n", " / ").constData()) << fields << identity;
    }

    void impersonatesAsKubectlDoes()
    {
        QFETCH(QString, fields);
        QFETCH(QString, identity);
        const Sandbox sandbox;
        const QString file = sandbox.write(u"config"_s, configWith(fields));
        const Outcome referee =
            sandbox.run(u"kubectl"_s, {u"--kubeconfig"_s, file, u"config"_s, u"view"_s, u"-ojson"_s});
        const QString theirs = QJsonDocument::fromJson(referee.out)[u"users"][0][u"user"][u"as"].toString();
        QCOMPARE(referee.status == 0 ? theirs : u"REFUSED"_s, identity);
        const Result<Context> ours = KubeConfig::load({{file}, true, {}}).select({});
        QCOMPARE(ours ? ours->user.impersonation.user : u"REFUSED"_s, identity);
    }

    void theServerSeesTheMergedUser()
    {
        const Sandbox sandbox;
        const QString file = sandbox.write(u"config"_s, configWith(u"token: admin-token\n!!merge <<: *limited"_s));
        const Outcome outcome = sandbox.cli({u"--kubeconfig"_s, file, u"get"_s, u"secrets"_s});
        QCOMPARE(outcome.status, 1);
        QVERIFY_CONTAINS(outcome.err, "User \"viewer\" cannot list"_L1);
    }

private:
    static QByteArray configWith(QString userFields)
    {
        return "%TAG !y! tag:yaml.org,2002:\n---\n"
               "shared:\n- &limited {&field as: &name viewer}\n- &other {as: operator}\n- &both [*limited, *other]\n"
               "- &nested {!!merge <<: *limited}\n- &arrows <<\n"
               "current-context: c\ncontexts: [{name: c, context: {cluster: c, user: u}}]\n"
               "clusters: [{name: c, cluster: {server: 'https://10.88.0.1:6443', certificate-authority: "
             + Lab::path(u"ca.crt"_s).toUtf8() + "}}]\nusers:\n- name: u\n  user:\n    "
             + userFields.replace(u'\n', "\n    "_L1).toUtf8() + '\n';
    }
};

const Suite<AnchorTest> anchorSuite;

} // namespace Podhatch

#include "anchortest.moc"
