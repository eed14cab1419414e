#pragma once

#include "core/helm/revisioncontent.h"
#include "ui/kit/focus.h"

#include <QTimer>

namespace Podhatch {

class CodeEdit;
class Desk;
class DiffView;
class FindBar;
class OwnedList;
class ProblemNotice;

// Loads one aspect of a revision, and shows it or the reason why it cannot.
class RevisionView : public PageStack
{
    Q_OBJECT

public:
    RevisionView(Desk &desk, const ClusterPtr &cluster, const QString &namespaceName, FindBar &find);

    void display(const RevisionContent::Request &request, bool isInForce); // The same request again changes nothing.
    void forget();                                                         // Whatever it shows, and the records.
    bool showsText() const;

signals:
    void revealRequested();

private:
    void load();
    void present(const RevisionContent &content);
    void presentEmpty(bool isWithheld);
    void presentWaiting();
    void turnTo(QWidget *page);

    ClusterPtr m_cluster;
    ProblemNotice *m_notice;
    OwnedList *m_objects;
    CodeEdit *m_text;
    DiffView *m_changes;
    std::optional<RevisionContent::Request> m_request;
    std::optional<RevisionContent::Aspect> m_aspectInText;
    bool m_isInForce = true;
    RevisionContent::Records m_records;
    QPointer<QObject> m_loading;
    QTimer m_patience; // What comes at once needs no word of waiting.
};

} // namespace Podhatch
