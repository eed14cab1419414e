#include "tests/support/sandbox.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// The parser, help, completion and the man pages agree on the commands and their flags.
class HelpTest : public QObject
{
    Q_OBJECT

    Outcome run(const QString &program, const QStringList &arguments) const
    {
        return m_sandbox.run(QFileInfo(Sandbox::cliProgram()).dir().filePath(program), arguments);
    }

    QStringList offered(const QStringList &words) const
    {
        return QString::fromUtf8(m_sandbox.cli(QStringList{u"__complete"_s} + words).out)
            .split(u'\n', Qt::SkipEmptyParts);
    }

    // The page that the build wrote, as a reader sees it.
    Outcome rendered(const QString &program) const
    {
        const QString page = QFileInfo(Sandbox::cliProgram()).dir().filePath(u"../%1.1"_s.arg(program));
        return m_sandbox.run(u"groff"_s, {u"-man"_s, u"-ww"_s, u"-Tascii"_s, u"-P-cbou"_s, page});
    }

    // Those that have an entry of their own, in a list that is indented by this much.
    static QStringList flagsListedIn(const QByteArray &text, const QString &indent)
    {
        const QRegularExpression entry(u"^ {%1}(?:-\\w, )?(--[a-z-]+)"_s.arg(indent),
                                       QRegularExpression::MultilineOption);
        QStringList flags;
        for (const QRegularExpressionMatch &match : entry.globalMatch(QString::fromUtf8(text)))
            flags.append(match.captured(1));
        return flags;
    }

    // The lines below a heading of a rendered page, up to the next heading of any rank.
    static QByteArray sectionOf(const QByteArray &page, const QString &heading)
    {
        const QRegularExpression section(uR"(\n {0,3}%1\n(.*?)\n {0,3}\S)"_s.arg(heading),
                                         QRegularExpression::DotMatchesEverythingOption);
        return section.match(QString::fromUtf8(page)).captured(1).toUtf8();
    }

    // An empty operand is refused only once every flag has been accepted, and before anything runs.
    bool accepts(const QString &command, const QStringList &flags) const
    {
        return m_sandbox.cli(QStringList{command, QString()} + flags).err.contains("An argument is empty."_L1);
    }

    const Sandbox m_sandbox;
    const QString m_manual = QString::fromUtf8(contentOf(QStringLiteral(PODHATCH_SOURCE "/docs/command-line.md")));

private slots:
    void everyCommandAndFlagIsEverywhere()
    {
        const Outcome page = rendered(u"podhatch-cli"_s);
        QCOMPARE(page.status, 0);
        QCOMPARE(page.err, QString());
        const QByteArray overview = m_sandbox.cli({u"--help"_s}).out;
        const QStringList commands = offered({u"podhatch-cli"_s, {}});
        QVERIFY(commands.size() >= 11);
        for (const QString &command : commands) {
            QVERIFY_CONTAINS(overview, "\n  "_L1 + command);
            QVERIFY_CONTAINS(page.out, u"\n   %1\n"_s.arg(command));
            QVERIFY_CONTAINS(m_manual, u"| `"_s + command);
            const QByteArray help = m_sandbox.cli({command, u"--help"_s}).out;
            QCOMPARE(m_sandbox.cli({u"help"_s, command}).out, help);
            const QStringList flags = offered({u"podhatch-cli"_s, command, u"-"_s});
            QCOMPARE(flagsListedIn(overview + help, u"2"_s), flags);
            QCOMPARE(flagsListedIn(sectionOf(page.out, u"OPTIONS"_s) + '\n' + sectionOf(page.out, command), u"5,7"_s),
                     flags);

            QStringList given; // 0 is a value, a level, and off for a switch such as --help.
            for (const QString &flag : flags)
                given.append(flag + "=0"_L1);
            QVERIFY2(accepts(command, given), qPrintable(command));
        }
    }

    void soAreTheWindowsFlags()
    {
        const Outcome page = rendered(u"podhatch"_s);
        QCOMPARE(page.status, 0);
        QCOMPARE(page.err, QString());
        const QStringList flags = offered({u"podhatch"_s, {}});
        QCOMPARE(flagsListedIn(run(u"podhatch"_s, {u"--help"_s}).out, u"2"_s), flags);
        QCOMPARE(flagsListedIn(page.out, u"5,7"_s), flags);
        QVERIFY(flags.contains("--shell"_L1));
    }

    void theFlagsOfTheFirstReleaseStay_data()
    {
        QTest::addColumn<QString>("flags");
        QTest::newRow("contexts") << "-o x --output x";
        QTest::newRow("get")
            << "-o x -A --all-namespaces -l x --selector x --field-selector x -L x --label-columns x --show-labels "
               "--show-kind --show-managed-fields --no-headers --sort-by x --ignore-not-found -w --watch --watch-only "
               "--output-watch-events --template x --allow-missing-template-keys --chunk-size x --raw x";
        QTest::newRow("exec") << "-c x --container x -itq --stdin --tty --quiet --pod-running-timeout x";
        QTest::newRow("cp") << "-c x --no-verify --in-place --debug-image x --retries x --no-preserve";
        QTest::newRow("sync") << "-c x --no-verify --in-place --debug-image x --delete --dry-run -w --watch";
        QTest::newRow("ls") << "-c x -o x --debug-image x";
        QTest::newRow("logs") << "-c x --all-containers -f --follow -p --previous --tail x --since x --since-time x "
                                 "--timestamps -l x --all-pods --prefix --limit-bytes x --ignore-errors "
                                 "--max-log-requests x --pod-running-timeout x --insecure-skip-tls-verify-backend";
        QTest::newRow("port-forward") << "--address x --pod-running-timeout x";
        QTest::newRow("doctor") << "-c x -o x";
        QTest::newRow("proxy") << "-o x --user x --password-stdin --auth x --no-proxy x --ca-file x "
                                  "--inspection-ca-file x --plugin-password --default";
        QTest::newRow("settings")
            << "--kubeconfig x --context x -n x --namespace x --proxy-profile x --as x --as-group x --as-uid x "
               "--certificate-authority x --insecure-skip-tls-verify --tls-server-name x --disable-compression "
               "--request-timeout x --warnings-as-errors --cache-dir x";
    }

    void theFlagsOfTheFirstReleaseStay()
    {
        QFETCH(QString, flags);
        const QString command = QString::fromLatin1(QTest::currentDataTag());
        QVERIFY(accepts(command, flags.split(u' ')));
        QVERIFY(!accepts(command, {command == "logs"_L1 ? u"--delete"_s : u"--follow"_s}));
    }

    void theWindowAnswersWithoutADisplay_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("answer");
        const QString version = u"podhatch "_s + QLatin1String(PODHATCH_VERSION) + u'\n';
        QTest::newRow("--version") << "--version" << 0 << version;
        QTest::newRow("-v alone") << "-v" << 0 << version;
        QTest::newRow("-v with a level") << "-v=6 --version" << 0 << version;
        QTest::newRow("--help-all") << "--help-all" << 0 << "Usage: podhatch";
        QTest::newRow("an operand") << "web" << 1 << "Usage: podhatch";
        QTest::newRow("two tools") << "--shell a --logs a" << 1 << "Usage: podhatch";
        QTest::newRow("a flag of the other") << "--tail 1" << 1 << "Unknown flag --tail. See podhatch --help.";
    }

    void theWindowAnswersWithoutADisplay()
    {
        QFETCH(QString, line);
        QFETCH(int, status);
        QFETCH(QString, answer);
        const Outcome outcome = run(u"podhatch"_s, line.split(u' '));
        QCOMPARE(outcome.status, status);
        QVERIFY_CONTAINS(outcome.out + outcome.err, answer);
    }

    void noProgramLoadsALibraryFromTheCurrentFolder()
    {
        const Sandbox downloaded;
        downloaded.write(u"libQt6Core.so.6"_s, "not a library");
        for (const QString &program : {u"podhatch"_s, u"podhatch-cli"_s}) {
            const QString path = QFileInfo(Sandbox::cliProgram()).dir().filePath(program);
            QCOMPARE(downloaded.run(path, {u"--version"_s}).status, 0);
        }
    }
};

const Suite<HelpTest> helpSuite;

} // namespace Podhatch

#include "helptest.moc"
