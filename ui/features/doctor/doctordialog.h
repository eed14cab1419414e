#pragma once

#include "core/doctor/doctor.h"

#include <QDialog>

class QPushButton;
class QScrollArea;

namespace Podhatch {

class Desk;
class RemedyPanel;
class TextLabel;

// Runs the connection doctor and draws its hops, each with the next steps that it names.
class DoctorDialog : public QDialog
{
    Q_OBJECT

public:
    DoctorDialog(Desk &desk, ClusterPtr cluster, ContainerRef where, QWidget *parent);

    const Report &report() const { return m_doctor->report(); }

private:
    void run();
    void refresh();
    void leadTo(QPushButton *likeliest);

    ClusterPtr m_cluster;
    ContainerRef m_where;
    std::unique_ptr<Doctor> m_doctor;
    TextLabel *m_verdict;
    TextLabel *m_subject;
    QScrollArea *m_hops;
    RemedyPanel *m_remedies;
    QPushButton *m_close;
    QPushButton *m_again;
};

} // namespace Podhatch
