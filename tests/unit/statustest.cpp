#include "core/cluster/status.h"
#include "core/cluster/statustext.h"
#include "core/containerfiles/toolcomplaint.h"
#include "core/exec/missingprogram.h"
#include "core/forward/forwardcomplaint.h"
#include "tests/support/suite.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// What an Error keeps of an answer, and the few readers of what comes only as text.
class StatusTest : public QObject
{
    Q_OBJECT

private slots:
    void anErrorCarriesCodeReasonAndCauses()
    {
        const Error invalid = statusError(
            422, R"({"kind": "Status", "reason": "Invalid", "message": "no",)"
                 R"("details": {"causes": [{"reason": "FieldValueRequired", "field": "spec.containers"}]}})");
        QVERIFY(invalid.status
                == (Error::Status{422, u"Invalid"_s, {{u"FieldValueRequired"_s, u"spec.containers"_s}}}));
        QVERIFY(statusError(500, R"({"kind": "Status"})").status == (Error::Status{500, u"Unknown"_s, {}}));
        QVERIFY(statusError(403, "<html>\"Status\"</html>").status == (Error::Status{403, {}, {}}));
    }

    void tellsAMissingUpgradeFromOtherBadRequests()
    {
        const auto kindOf = [](const QByteArray &message) {
            return statusError(400,
                               R"({"kind": "Status", "reason": "BadRequest", "message": "@"})"_ba.replace('@', message))
                .kind;
        };
        QCOMPARE(kindOf("Upgrade request required"), Error::Kind::Upgrade);
        QCOMPARE(kindOf("container db is not valid for pod web"), Error::Kind::Rejected);
    }

    void findsTheVerbThatARoleLacks()
    {
        QVERIFY(denialIn(uR"(pods "a" is forbidden: User "b" cannot create resource "pods/exec" in API group "")"_s)
                == (Denial{u"create"_s, u"pods/exec"_s}));
        QVERIFY(!denialIn(uR"(pods "a" is forbidden: exceeded quota: small)"_s));
    }

    void dropsAnObjectThatTheServerQuotes()
    {
        QCOMPARE(withoutQuotedObject(u"patch: Invalid value: \"{key: hidden}\": too long"_s), u"patch: too long"_s);
        QCOMPARE(withoutQuotedObject(u"patch: Invalid value: \"map[key:hidden]\": too long"_s), u"patch: too long"_s);
        QCOMPARE(withoutQuotedObject(u"patch: Invalid value: \"{key: hid"_s), u"patch: "_s);
        QCOMPARE(withoutQuotedObject(u"name: Invalid value: 7"_s), u"name: Invalid value: 7"_s);
    }

    void readsARuntimesWords()
    {
        QVERIFY(statusSaysProgramIsMissing(uR"(OCI runtime exec failed: exec: "sh": executable file not found)"_s));
        QVERIFY(!statusSaysProgramIsMissing(uR"(OCI runtime exec failed: exec: "sh": permission denied)"_s));
        QVERIFY_CONTAINS(readForwardComplaint("dial tcp4 127.0.0.1:81: connect: connection refused").message,
                         "Nothing listens"_L1);
        QVERIFY_CONTAINS(readForwardComplaint("network namespace is closed").message, "namespace is closed"_L1);
    }

    void readsAToolsWords()
    {
        using Kind = Error::Kind;
        for (const auto &[line, reason, kind] :
             {std::tuple("cat: can't open 'a': No such file or directory", "No such file or directory", Kind::NotFound),
              {"sh: 1: cannot create a/b: Directory nonexistent", "Directory nonexistent", Kind::NotFound},
              {"cat: 'No such file': Permission denied", "Permission denied", Kind::File},
              {"tar: a: Wrote only 512 of 1024 bytes", "No space left on device", Kind::NoSpace},
              {"mv: cannot move 'a' to 'b': Device or resource busy", "Device or resource busy", Kind::Busy},
              {"Killed", "", Kind::File}}) {
            const ToolComplaint complaint = ToolComplaint::read(line).value_or(ToolComplaint());
            QCOMPARE(complaint.text, QLatin1String(line));
            QCOMPARE(complaint.reason, QLatin1String(reason));
            QCOMPARE(complaint.kind, kind);
        }
        QVERIFY(!ToolComplaint::read("cat: write error: Broken pipe"));
    }
};

const Suite<StatusTest> statusSuite;

} // namespace Podhatch

#include "statustest.moc"
